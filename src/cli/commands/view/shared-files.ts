// The files that `tfproto view` shares: one file, one checkpoint, or what really lies under one folder and is not hidden.
import { constants, type Stats } from "node:fs";
import { type FileHandle, open, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { type WarningOptions, warn } from "../../../io/warning.js";
import { checkpointIndexName, checkpointPrefixOf, isCheckpointDataName } from "../../../names/checkpoints.js";
import { isDumpName } from "../../../names/dumps.js";
import { isLogName } from "../../../names/logs.js";
import { isHidden } from "../../../names/path.js";
import { type Entry, isWithin, listFolder, warnUnlisted } from "../../../node/paths/listing.js";

export interface SharedFile {
  readonly name: string;
  readonly size: number;
  /** It differs once the bytes up to `size` may have changed. */
  readonly version: string;
}

type NamedPath = Pick<Entry, "name" | "path">;

export function versionOf(name: string, { ino, birthtimeMs, size, mtimeMs }: Stats): string {
  // TensorFlow only ever appends to these, so one that grows while it is read has not changed.
  const onlyGrows = isLogName(name) || isDumpName(name);
  return (onlyGrows ? [ino, birthtimeMs] : [ino, size, mtimeMs]).join("-");
}

function hasHiddenPart(name: string): boolean {
  return name.split(/[/\\]/).some(isHidden);
}

/** The index and the data files of the checkpoint that a prefix, or one of those files, stands for. */
async function checkpointAt(path: string): Promise<NamedPath[]> {
  const prefix = checkpointPrefixOf(basename(path));
  const index = checkpointIndexName(prefix);
  const isPart = (name: string): boolean =>
    name === index || (isCheckpointDataName(name) && checkpointPrefixOf(name) === prefix);
  const parts = await listFolder({ name: "", path: dirname(path) }, isPart, undefined).catch(() => []);
  return parts.some(({ name }) => name === index) ? parts : [];
}

export class SharedFiles {
  /** The real path of a folder, or else the only files that are shared. */
  private constructor(private readonly root: string | NamedPath[]) {}

  static async at(path: string): Promise<SharedFiles> {
    const found = await stat(path).catch(() => undefined);
    if (found?.isDirectory()) return new SharedFiles(await realpath(path));
    const checkpoint = await checkpointAt(path);
    const isGiven = !found || checkpoint.some(({ name }) => name === basename(path));
    if (checkpoint.length > 0 && isGiven) return new SharedFiles(checkpoint);
    if (!(await stat(path)).isFile()) throw new Error(`${path}: not a regular file or a folder`);
    return new SharedFiles([{ name: basename(path), path: await realpath(path) }]);
  }

  /** The files as they are now. Each is named by its path from the root. */
  async list(options: WarningOptions): Promise<SharedFile[]> {
    const { root } = this;
    const paths = typeof root === "string" ? await filesBelow(root, { name: "", path: root }, options) : root;
    const files: SharedFile[] = [];
    for (const { name, path } of paths) {
      const stats = await stat(path).catch((error) => warnUnlisted(error, name, options));
      if (stats) files.push({ name, size: stats.size, version: versionOf(name, stats) });
    }
    return files;
  }

  /** Undefined for a name that leads to nothing that is shared. */
  async open(name: string): Promise<FileHandle | undefined> {
    const path = await this.#pathOf(name);
    // Opening a pipe would otherwise wait for a writer.
    return path === undefined ? undefined : open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  }

  async #pathOf(name: string): Promise<string | undefined> {
    const { root } = this;
    if (typeof root === "string") return hasHiddenPart(name) ? undefined : sharedPath(root, join(root, name));
    const file = root.find((each) => each.name === name);
    return file && realpath(file.path).catch(() => undefined);
  }
}

/** The real path, if it lies under the root and is not hidden there. */
async function sharedPath(root: string, path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (real === undefined || !isWithin(real, root)) return undefined;
  return hasHiddenPart(relative(root, real)) ? undefined : real;
}

/** A link to a folder within the root is not entered, because that folder is listed under its own name. */
async function filesBelow(root: string, folder: NamedPath, options: WarningOptions): Promise<Entry[]> {
  const lists: Entry[][] = [];
  for (const entry of await listFolder(folder, (name) => !isHidden(name), options)) {
    if (entry.isLink && (await sharedPath(root, entry.path)) === undefined) {
      const message = "left out, because it is a link to somewhere hidden, or outside the folder that was opened";
      warn(options, { code: "left-out", message, file: entry.name });
    } else if (!entry.isFolder) lists.push([entry]);
    else if (!entry.isLink) {
      const below = await filesBelow(root, entry, options).catch((error) => warnUnlisted(error, entry.name, options));
      lists.push(below ?? []);
    }
  }
  return lists.flat();
}
