import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Inspection, inspect } from "../../../inspect/inspect.js";
import { type FileSummary, kindNamed } from "../../../inspect/kinds/registry.js";
import type { NamedSource } from "../../../io/source.js";
import { checkpointIndexName } from "../../../names/checkpoints.js";
import { modelsMakingUp, SAVED_MODEL_PREFIX } from "../../../names/models.js";
import { isBookkeeping } from "../../../names/shard-folder.js";
import { openDirectory } from "../../../node/paths/directory.js";
import { openFile } from "../../../node/paths/file-source.js";
import { plural } from "../../../text/words.js";
import { heapBudget } from "../../heap.js";
import { openPattern, pathsOrStdin, STDIN, STDIN_NAME } from "../../inputs.js";
import { type Output, withOutput } from "../../output.js";
import { onWarning, printError, printNote, showProgress } from "../../report.js";
import { printLine, printTable } from "../../table.js";

function statOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/**
 * A model's directory stands for its model file, any other directory for all its files but markers and checksums,
 * and a checkpoint's prefix for its index.
 */
async function filesAt(path: string): Promise<NamedSource[]> {
  if (path === STDIN) return openPattern(path);
  const stats = await statOf(path);
  if (!stats && (await statOf(checkpointIndexName(path)))) return [openFile(checkpointIndexName(path))];
  if (!stats?.isDirectory()) return openPattern(path);
  const files = (await openDirectory(path, { onWarning })).filter(({ name }) => !isBookkeeping(basename(name)));
  const models = modelsMakingUp(files);
  if (files.length === 0) printNote(`${path}: an empty directory`);
  return (models.length > 0 ? models : files).map((file) => openFile(file.path));
}

/** A SavedModel's weights are a checkpoint beside it. */
async function inspectWeights({ name }: NamedSource, { type }: Inspection): Promise<Inspection | undefined> {
  if (type !== "tensorflow.SavedModel" || name === STDIN_NAME) return undefined;
  const index = join(dirname(name), checkpointIndexName(SAVED_MODEL_PREFIX));
  if (!(await statOf(index))) return undefined;
  const found = await inspect(openFile(index), heapBudget());
  if (found.kind !== "checkpoint")
    printError({ message: `${index}: cannot count the weights: it is ${found.description}` });
  return found;
}

async function printSummary(out: Output, summary: FileSummary | undefined): Promise<void> {
  const sections = summary && kindNamed(summary.kind)?.outline?.(summary);
  for (const { title, header = [], rows = [] } of sections ?? []) {
    await printLine(out, `  ${title}`);
    await printTable(out, header, rows, "    ");
  }
}

async function printInspection(out: Output, path: string, found: Inspection): Promise<void> {
  const { type, format, compression, records, candidates, summary } = found;
  const hasFormat = format !== "other" && format !== "empty";
  const facts = [
    type,
    hasFormat && format,
    compression !== "none" && compression,
    records !== undefined && plural(records, "record"),
  ].filter(Boolean);
  await printLine(out, `${path}: ${found.description}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`);
  if (candidates.length > 0) await printLine(out, `  could be ${candidates.join(" or ")}`);
  await printSummary(out, summary);
}

async function reportProblem(out: Output, { kind, format, problem }: Inspection): Promise<void> {
  if (!problem) return;
  await out.flush();
  const isLiveLog = problem.code === "truncated" && format === "tfrecord" && kindNamed(kind)?.isLive;
  if (isLiveLog) onWarning({ message: `${problem.message}; the file may still be being written` });
  else printError(problem);
}

async function report(out: Output, file: NamedSource, json: boolean | undefined): Promise<void> {
  showProgress(() => `reading ${file.name}`);
  const found = await inspect(file, heapBudget());
  const weights = await inspectWeights(file, found);
  if (json) {
    await out.writeJson({ path: file.name, ...found, ...(weights?.summary && { weights: weights.summary }) });
  } else {
    await printInspection(out, file.name, found);
    await printSummary(out, weights?.summary);
  }
  await reportProblem(out, found);
  if (weights) await reportProblem(out, weights);
}

export function run(paths: string[], { json }: { json?: boolean }): Promise<void> {
  return withOutput(async (out) => {
    for (const path of pathsOrStdin(paths)) {
      for (const file of (await filesAt(path).catch(printError)) ?? []) await report(out, file, json).catch(printError);
    }
  });
}
