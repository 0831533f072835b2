// Lists folders through their links, and warns of whatever cannot be listed.
import type { Dirent, Stats } from "node:fs";
import { lstat, readdir, realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import { LossError, type WarningOptions, warn, warnOfLoss } from "../../io/warning.js";
import { isHidden } from "../../names/path.js";
import { compareText } from "../../text/compare.js";
import { hasVanished, reasonOf } from "../system-error.js";

/** Options for finding files. A file or a folder that is there and cannot be listed is an error, unless `onWarning` hears of it. */
export interface ListOptions extends WarningOptions {
  signal?: AbortSignal | undefined;
}

export interface Entry {
  /** The path from where the listing began, with `/` between folders. */
  readonly name: string;
  readonly path: string;
  readonly isFolder: boolean;
  readonly isLink: boolean;
}

/** What Node puts in a name for bytes that are not UTF-8. No string can then open the file. */
const REPLACEMENT = "\ufffd";

/** Unlike `join`, it never cancels a `..` against the name before it, which may be a link. */
export function childPath(folder: string, name: string): string {
  if (folder === "") return name;
  return folder.endsWith("/") || folder.endsWith(sep) ? folder + name : `${folder}/${name}`;
}

/** Drops a leading `./`, which would otherwise start the path of every file that is found. */
export function tidyPath(path: string): string {
  return path.replace(/^(\.(\/+|$))+/, "");
}

export function warnUnlisted(error: unknown, file: string, options: ListOptions | undefined): void {
  options?.signal?.throwIfAborted();
  // What was removed while its folder was being listed is left out, as it would be a moment later.
  if (hasVanished(error)) return;
  const warning = { code: "unreadable-file", message: `cannot be read: ${reasonOf(error)}`, file } as const;
  // What is hidden, such as an editor's lock or another user's trash, is not among the data.
  if (isHidden(file) && !(error instanceof LossError)) warn(options, warning);
  else warnOfLoss(options, warning, error);
}

/** Finds out what a link, or a name that may be garbled, stands for. */
async function lookUp(found: Dirent, path: string): Promise<Stats> {
  try {
    return await stat(path);
  } catch (error) {
    if (!hasVanished(error)) throw error;
    if (found.name.includes(REPLACEMENT)) throw new Error("its name is not UTF-8", { cause: error });
    // This rejects if it is the link itself that has gone.
    await lstat(path);
    throw new Error("the link leads nowhere", { cause: error });
  }
}

/** The files and folders in `folder` whose own names pass `wants`, in name order. It rejects if `folder` cannot be listed. */
export async function listFolder(
  folder: Pick<Entry, "name" | "path">,
  wants: (name: string) => boolean,
  options: ListOptions | undefined,
): Promise<Entry[]> {
  options?.signal?.throwIfAborted();
  const entries: Entry[] = [];
  for (const found of await readdir(folder.path || ".", { withFileTypes: true })) {
    if (!wants(found.name)) continue;
    const name = childPath(folder.name, found.name);
    const path = childPath(folder.path, found.name);
    const isLink = found.isSymbolicLink();
    const needsLookUp = isLink || found.name.includes(REPLACEMENT);
    const kind = needsLookUp ? await lookUp(found, path).catch((error) => warnUnlisted(error, name, options)) : found;
    if (!kind) continue;
    if (kind.isFile() || kind.isDirectory()) entries.push({ name, path, isFolder: kind.isDirectory(), isLink });
    // Reading a pipe or a device might never end.
    else warn(options, { code: "left-out", message: "left out, because it is not a regular file", file: name });
  }
  return entries.sort((a, b) => compareText(a.name, b.name));
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/**
 * Every file and folder below `root` whose own name passes `wants`, in name order. A link to a folder is followed,
 * unless it leads back to a folder on the way to it. It rejects only if `root` itself cannot be listed.
 */
export async function walk(
  root: Pick<Entry, "name" | "path">,
  wants: (name: string) => boolean,
  options: ListOptions | undefined,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  /** Folders that all link to each other have very many paths, so a link within a linked folder is followed once. */
  const innerLinks = new Set<string>();

  /** `trail` has the real paths of the root and of the folders from there to this one. */
  async function visit(folder: Pick<Entry, "name" | "path">, trail: string[], isLinked: boolean): Promise<void> {
    for (const entry of await listFolder(folder, wants, options)) {
      if (!entry.isFolder) entries.push(entry);
      else await enter(entry, trail, isLinked).catch((error) => warnUnlisted(error, entry.name, options));
    }
  }

  async function enter(folder: Entry, trail: string[], isLinked: boolean): Promise<void> {
    const real = await realpath(folder.path);
    if (folder.isLink && trail.some((earlier) => isWithin(earlier, real))) return;
    if (folder.isLink && isLinked) {
      const link = `${trail.at(-1)}\0${real}`;
      if (innerLinks.has(link)) return;
      innerLinks.add(link);
    }
    await visit(folder, [...trail, real], isLinked || folder.isLink);
    entries.push(folder);
  }

  await visit(root, [await realpath(root.path || ".")], false);
  return entries.sort((a, b) => compareText(a.name, b.name));
}
