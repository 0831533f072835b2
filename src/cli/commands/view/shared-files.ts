// The files that `tfproto view` shares: one file, or what really lies under one folder.
import { constants, type Stats } from "node:fs";
import { type FileHandle, open, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { type WarningOptions, warn } from "../../../io/warning.js";
import { type Entry, isWithin, listFolder, warnUnlisted } from "../../../node/paths/listing.js";

export interface SharedFile {
  readonly name: string;
  readonly size: number;
  /** It differs once the bytes up to `size` may have changed. */
  readonly version: string;
}

/** TensorFlow only ever appends to these, so one that grows while it is read has not changed. */
const LOG_NAME = /(tfevents|tfdbg_events)[^/]*$/;

export function versionOf(name: string, { ino, birthtimeMs, size, mtimeMs }: Stats): string {
  return (LOG_NAME.test(name) ? [ino, birthtimeMs] : [ino, size, mtimeMs]).join("-");
}

export class SharedFiles {
  private constructor(
    private readonly root: string,
    /** Set when the root is a file. */
    private readonly onlyName?: string,
  ) {}

  static async at(path: string): Promise<SharedFiles> {
    const stats = await stat(path);
    if (!stats.isFile() && !stats.isDirectory()) throw new Error(`${path}: not a regular file or a folder`);
    return new SharedFiles(await realpath(path), stats.isFile() ? basename(path) : undefined);
  }

  /** The files as they are now. Each is named by its path from the root. */
  async list(options: WarningOptions): Promise<SharedFile[]> {
    const root = { name: this.onlyName ?? "", path: this.root };
    const files: SharedFile[] = [];
    for (const { name, path } of this.onlyName ? [root] : await this.#filesBelow(root, options)) {
      const stats = await stat(path).catch((error) => warnUnlisted(error, name, options));
      if (stats) files.push({ name, size: stats.size, version: versionOf(name, stats) });
    }
    return files;
  }

  /** Undefined for a name that leads to nothing, or out of the root. */
  async open(name: string): Promise<FileHandle | undefined> {
    if (this.onlyName !== undefined && name !== this.onlyName) return undefined;
    const path = await this.#realPathWithin(this.onlyName ? this.root : join(this.root, name));
    // Opening a pipe would otherwise wait for a writer.
    return path === undefined ? undefined : open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  }

  async #realPathWithin(path: string): Promise<string | undefined> {
    const real = await realpath(path).catch(() => undefined);
    return real !== undefined && isWithin(real, this.root) ? real : undefined;
  }

  /** A link to a folder within the root is not entered, because that folder is listed under its own name. */
  async #filesBelow(folder: Pick<Entry, "name" | "path">, options: WarningOptions): Promise<Entry[]> {
    const lists: Entry[][] = [];
    for (const entry of await listFolder(folder, () => true, options)) {
      if (entry.isLink && (await this.#realPathWithin(entry.path)) === undefined) {
        const message = "left out, because it is a link to somewhere outside the folder that was opened";
        warn(options, { code: "left-out", message, file: entry.name });
      } else if (!entry.isFolder) lists.push([entry]);
      else if (!entry.isLink) {
        const below = await this.#filesBelow(entry, options).catch((error) => warnUnlisted(error, entry.name, options));
        lists.push(below ?? []);
      }
    }
    return lists.flat();
  }
}
