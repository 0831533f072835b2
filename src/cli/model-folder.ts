import { stat } from "node:fs/promises";
import { modelsMakingUp, onlyModel } from "../names/models.js";
import { openDirectory } from "../node/paths/directory.js";
import { STDIN } from "./inputs.js";

/** The model's file, if `path` is the folder of a model. Any other argument is given back. */
export async function modelFileOr(path: string): Promise<string> {
  const stats = path === STDIN ? undefined : await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return path;
  // What cannot be listed is reported when the folder is opened as data.
  const files = await openDirectory(path, { onWarning: () => {} });
  return onlyModel(modelsMakingUp(files))?.path ?? path;
}
