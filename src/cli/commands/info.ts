import { stat } from "node:fs/promises";
import { type Inspection, inspect } from "../../inspect/inspect.js";
import { kindNamed } from "../../inspect/kinds.js";
import type { NamedSource } from "../../io/source.js";
import { openDirectory } from "../../node/directory.js";
import { openFile } from "../../node/files.js";
import { heapBudget } from "../heap.js";
import { openPattern, pathsOrStdin } from "../inputs.js";
import { type Output, withOutput } from "../output.js";
import { onWarning, printError, printNote, showProgress } from "../report.js";
import { plural, printLine, printTable } from "../table.js";

/** A SavedModel's directory stands for its model file; any other, for all its files. */
async function filesAt(path: string): Promise<NamedSource[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return openPattern(path);
  const files = await openDirectory(path);
  const model = files.find(({ name }) => name === "saved_model.pb" || name === "saved_model.pbtxt");
  if (files.length === 0) printNote(`${path}: an empty directory`);
  return (model ? [model] : files).map((file) => openFile(file.path));
}

async function printInspection(out: Output, path: string, found: Inspection): Promise<void> {
  const { kind, type, format, compression, records, candidates, summary } = found;
  const hasFormat = format !== "other" && format !== "empty";
  const facts = [
    type,
    hasFormat && format,
    compression !== "none" && compression,
    records !== undefined && plural(records, "record"),
  ].filter(Boolean);
  await printLine(out, `${path}: ${found.description}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`);
  if (candidates.length > 0) await printLine(out, `  could be ${candidates.join(" or ")}`);
  const sections = summary && kindNamed(kind)?.outline?.(summary);
  for (const { title, header = [], rows = [] } of sections ?? []) {
    await printLine(out, `  ${title}`);
    await printTable(out, header, rows, "    ");
  }
}

async function report(out: Output, file: NamedSource, json: boolean | undefined): Promise<void> {
  showProgress(() => `reading ${file.name}`);
  const found = await inspect(file, heapBudget());
  await (json ? out.writeJson({ path: file.name, ...found }) : printInspection(out, file.name, found));
  if (!found.problem) return;
  await out.flush();
  const isLiveLog = found.problem.code === "truncated" && found.format === "tfrecord" && kindNamed(found.kind)?.isLive;
  if (isLiveLog) onWarning({ message: `${found.problem.message}; the file may still be being written` });
  else printError({ message: found.problem.message });
}

export function run(paths: string[], { json }: { json?: boolean }): Promise<void> {
  return withOutput(async (out) => {
    for (const path of pathsOrStdin(paths)) {
      for (const file of (await filesAt(path).catch(printError)) ?? []) await report(out, file, json).catch(printError);
    }
  });
}
