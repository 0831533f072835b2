// The parts of a path whose separator is "/", as every name in a list of files has.

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

/** With its last slash, or empty at the top. */
export function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/** Whether a path's last part starts with a dot, and is not `.` or `..`. */
export function isHidden(name: string): boolean {
  return /^\.(?!\.?$)/.test(baseName(name));
}
