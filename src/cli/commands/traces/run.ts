import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { dumpHostOf, isDumpName } from "../../../names/dumps.js";
import { openDirectory } from "../../../node/paths/directory.js";
import { firstNonFinite } from "../../../tfdbg/first.js";
import { dtypeAndExtent, type TensorFacts } from "../../../tfdbg/health.js";
import { type EagerOutput, readEagerOutputs, readTraces, type Trace, UNKNOWN_SLOT } from "../../../tfdbg/traces.js";
import { heapBudget } from "../../heap.js";
import { type Output, withOutput } from "../../output.js";
import { onWarning, printNote } from "../../report.js";
import { type Cell, printTable } from "../../table.js";

interface Flags {
  firstNonFinite?: boolean;
  only?: "nan" | "infinity";
  eager?: boolean;
  json?: boolean;
}

const SOUGHT = { nan: "a NaN", infinity: "an infinity", either: "a NaN or an infinity" };

function slotOf({ outputSlot }: Trace | EagerOutput): number | null {
  return outputSlot === UNKNOWN_SLOT ? null : outputSlot;
}

function printJson(out: Output, output: Trace | EagerOutput): Promise<void> | undefined {
  return out.writeJson({ ...output, outputSlot: slotOf(output) });
}

async function printAllJson(out: Output, outputs: AsyncIterable<Trace | EagerOutput>): Promise<void> {
  for await (const output of outputs) await printJson(out, output);
}

/** Passes the items on, and prints the note if there are none. */
async function* orNote<Item>(items: AsyncIterable<Item>, note: string): AsyncGenerator<Item> {
  let isEmpty = true;
  for await (const item of items) {
    isEmpty = false;
    yield item;
  }
  if (isEmpty) printNote(note);
}

function factsText(facts: TensorFacts): string {
  const { nonFinite, nan, negativeInfinity, positiveInfinity } = facts;
  const counts = [
    nan && `${nan} NaN`,
    negativeInfinity && `${negativeInfinity} -inf`,
    positiveInfinity && `${positiveInfinity} +inf`,
  ];
  const health = nonFinite ? counts.filter(Boolean).join(", ") || "NaN or inf" : nonFinite === false && "finite";
  return [dtypeAndExtent(facts), health].filter(Boolean).join(": ");
}

async function* rows(traces: AsyncIterable<Trace>): AsyncGenerator<Cell[]> {
  for await (const trace of traces) {
    const { traceIndex, graphName, opName, outputSlot, opType, source } = trace;
    yield [
      traceIndex,
      graphName,
      `${opName}:${outputSlot}`,
      opType,
      factsText(trace),
      source && `${source.file}:${source.line}`,
    ];
  }
}

async function* eagerRows(outputs: AsyncIterable<EagerOutput>): AsyncGenerator<Cell[]> {
  for await (const output of outputs) {
    const { opType, source } = output;
    yield [opType, slotOf(output), factsText(output), source && `${source.file}:${source.line}`];
  }
}

function printFinding(out: Output, found: Trace | EagerOutput): Promise<void> {
  const { traceIndex, graphName, opName, opType, outputSlot, source } = found;
  return printTable(
    out,
    [],
    [
      [
        "first non-finite",
        traceIndex === null
          ? `an eager ${opType}, output ${slotOf(found) ?? "unknown"}`
          : `${opName}:${outputSlot} (${opType ?? "unknown op"})`,
      ],
      ...(traceIndex === null ? [] : [["trace", `${traceIndex}, in graph ${graphName ?? "unknown"}`]]),
      ["tensor", factsText(found)],
      ["source", source ? `${source.file}:${source.line}, in ${source.func}` : "no frame lies in your own program"],
      ...(source?.text ? [["", source.text.trim()]] : []),
    ],
  );
}

export async function run(path: string, flags: Flags): Promise<void> {
  // A file of a dump, or the name that its files share, picks that dump.
  const stats = await stat(path).catch((error) => (isDumpName(basename(path)) ? undefined : Promise.reject(error)));
  const dump = stats?.isDirectory() ? undefined : dumpHostOf(basename(path));
  const files = await openDirectory(dump === undefined ? path : dirname(path), { onWarning });
  const options = { dump, onWarning, ...heapBudget() };
  await withOutput(async (out) => {
    if (flags.firstNonFinite) {
      const found = await firstNonFinite(files, { ...options, only: flags.only });
      const sought = SOUGHT[flags.only ?? "either"];
      if (found) await (flags.json ? printJson(out, found) : printFinding(out, found));
      else if (flags.json) printNote(`no recorded tensor has ${sought}`);
      else await out.write(`No recorded tensor has ${sought}.\n`);
    } else if (flags.eager) {
      const outputs = orNote(readEagerOutputs(files, options), "the dump has no eager ops");
      if (flags.json) await printAllJson(out, outputs);
      else await printTable(out, ["OP", "OUTPUT", "TENSOR", "SOURCE"], eagerRows(outputs));
    } else {
      const traces = orNote(readTraces(files, options), "the dump has no graph traces; --eager lists its eager ops");
      if (flags.json) await printAllJson(out, traces);
      else await printTable(out, ["TRACE", "GRAPH", "OUTPUT", "OP", "TENSOR", "SOURCE"], rows(traces));
    }
  });
}
