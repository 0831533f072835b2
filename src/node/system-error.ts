import util from "node:util";

/** Why a call to the system failed, such as `permission denied`, without the code and the call that Node adds. */
export function reasonOf(error: unknown): string {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (code === "EISDIR") return "is a directory";
  // Deno and Bun have no such map.
  return (errno === undefined ? undefined : util.getSystemErrorMap?.().get(errno)?.[1]) ?? message;
}

/** A file or a folder can vanish at any time, and may come back. */
export function hasVanished(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR";
}

/** Makes a system error name the path that the user gave. Node names a temporary file, or none. */
export function atPath(error: unknown, path: string): Error {
  const { code, errno, syscall } = error as NodeJS.ErrnoException;
  return Object.assign(new Error(`${path}: ${reasonOf(error)}`, { cause: error }), { code, errno, syscall, path });
}
