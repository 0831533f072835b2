// From a folder of pictures, with a folder for each class, to Examples.
import { stat } from "node:fs/promises";
import { toExample } from "../../example/examples.js";
import { Example } from "../../gen/tensorflow/core/example/example_mini.js";
import { openInput, readAllBytes } from "../../io/input.js";
import type { Warning } from "../../io/warning.js";
import { type FileSource, fileSource } from "../../node/paths/file-source.js";
import { tidyPath, walk } from "../../node/paths/listing.js";
import { checkPicture, type PictureFacts } from "./soundness.js";

export interface PictureFolder {
  /** In the order of their paths. Each is named by its path from the folder. */
  readonly files: readonly FileSource[];
  /** The folders directly below, in the order of their labels. An empty one counts, so that it shifts no label. */
  readonly classes: readonly string[];
}

/** Lists all but the hidden files. It rejects if there are none, or if any cannot be listed. */
export async function openPictureFolder(folder: string): Promise<PictureFolder> {
  if (!(await stat(folder)).isDirectory()) throw new Error(`${folder}: not a folder; give the folder of the pictures`);
  const unlisted: Warning[] = [];
  const isVisible = (name: string): boolean => !name.startsWith(".");
  const entries = await walk({ name: "", path: tidyPath(folder) }, isVisible, {
    onWarning: (warning) => void unlisted.push(warning),
  });
  if (unlisted.length > 0) throw new Error(`${folder}: ${unlisted[0].message}`);
  const files = entries.filter(({ isFolder }) => !isFolder).map(({ path, name }) => fileSource(path, name));
  if (files.length === 0) throw new Error(`${folder}: the folder has no pictures`);
  const classes = entries.filter(({ isFolder, name }) => isFolder && !name.includes("/")).map(({ name }) => name);
  return { files, classes };
}

function factsOf(bytes: Uint8Array, path: string): PictureFacts {
  try {
    return checkPicture(bytes);
  } catch (cause) {
    throw new Error(`${path}: ${(cause as Error).message}`, { cause });
  }
}

/** Yields an encoded Example for each picture. One that lies directly in the folder has no class. */
export async function* pictureExamples({ files, classes }: PictureFolder): AsyncGenerator<Uint8Array> {
  const labels = new Map(classes.map((name, label) => [name, BigInt(label)]));
  for (const { name, path, source } of files) {
    const bytes = await readAllBytes(openInput({ name: path, source }), undefined);
    const { format, width, height } = factsOf(bytes, path);
    const [first] = name.split("/");
    const label = labels.get(first);
    const example = toExample({
      "image/class/label": label,
      "image/class/text": label === undefined ? undefined : first,
      "image/encoded": bytes,
      "image/filename": name,
      "image/format": format,
      "image/height": BigInt(height),
      "image/width": BigInt(width),
    });
    yield Example.toBinary(example);
  }
}
