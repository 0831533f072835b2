// `--from images`: a folder of pictures as Examples.
import { openPictureFolder, pictureExamples } from "../../../dataset/pictures/folder.js";
import type { ExampleFilter } from "../../../example/filter.js";
import { STDIN } from "../../inputs.js";
import { protectInputs } from "../../overwrite.js";
import { printNote, UsageError } from "../../report.js";
import { outputPaths } from "../../several-outputs.js";
import type { Target } from "./target.js";

/** Lists the pictures and shows their classes. Each iteration of the result reads them, as encoded Examples. */
export async function openPictures(
  paths: readonly string[],
  { output }: Target,
  filter: ExampleFilter | undefined,
): Promise<AsyncIterable<Uint8Array>> {
  if (paths.length !== 1 || paths[0] === STDIN) {
    throw new UsageError("--from images takes one folder, which may hold a folder for each class");
  }
  const folder = await openPictureFolder(paths[0]);
  protectInputs(outputPaths(output), folder.files);
  const classes = folder.classes.map((name, label) => `${label} ${name}`);
  printNote(classes.length > 0 ? `classes: ${classes.join(", ")}` : `no classes, since ${paths[0]} has no folders`);
  return {
    async *[Symbol.asyncIterator]() {
      for await (const payload of pictureExamples(folder)) if (!filter || filter.matches(payload)) yield payload;
    },
  };
}
