// The parts of a path whose separator is "/", as every name in a list of files has.

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}
