// What the commands that read a model share.
import { stat } from "node:fs/promises";
import { type FunctionNode, listFunctions } from "../graph/functions.js";
import { type Model, readModel } from "../graph/model.js";
import { openDirectory } from "../node/paths/directory.js";
import { heapBudget } from "./heap.js";
import { openPath, STDIN } from "./inputs.js";
import { onWarning, UsageError } from "./report.js";
import { didYouMean } from "./suggest.js";

/** Reads the model in a file, a directory or `-`. */
export async function readModelAt(path: string, tags: string[] | undefined): Promise<Model> {
  const isDirectory = path !== STDIN && (await stat(path)).isDirectory();
  return readModel(isDirectory ? await openDirectory(path, { onWarning }) : openPath(path), { tags, ...heapBudget() });
}

export function checkFunctionName(model: Model, name: string): void {
  const names = listFunctions(model).map((summary) => summary.name);
  if (!names.includes(name)) throw new UsageError(`the model has no function named ${name}${didYouMean(name, names)}`);
}

/** What a node was before the graph was rewritten, or "". */
export function originText({ originalNodeNames, originalFuncNames }: FunctionNode): string {
  const origins = Array.from({ length: Math.max(originalNodeNames.length, originalFuncNames.length) }, (_, i) =>
    [originalNodeNames[i], originalFuncNames[i] && `in ${originalFuncNames[i]}`].filter(Boolean).join(" "),
  );
  return origins.length > 0 ? `was ${origins.join(", ")}` : "";
}
