import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { shapeText } from "../../graph/attrs.js";
import { openDirectory } from "../../node/directory.js";
import { splitDumpName } from "../../tfdbg/dump.js";
import { firstNonFinite } from "../../tfdbg/first.js";
import type { TensorFacts } from "../../tfdbg/health.js";
import { type EagerOutput, readTraces, type Trace } from "../../tfdbg/traces.js";
import { type Output, withOutput } from "../output.js";
import { onWarning, printNote } from "../report.js";
import { type Cell, printTable } from "../table.js";

function factsText({ nonFinite, dtype, shape, size, nan, negativeInfinity, positiveInfinity }: TensorFacts): string {
  const counts = [
    nan && `${nan} NaN`,
    negativeInfinity && `${negativeInfinity} -inf`,
    positiveInfinity && `${positiveInfinity} +inf`,
  ];
  const health = nonFinite ? counts.filter(Boolean).join(", ") || "NaN or inf" : nonFinite === false && "finite";
  const extent = shape ? shapeText(shape) : size !== undefined && `size ${size}`;
  return [[dtype, extent].filter(Boolean).join(" "), health].filter(Boolean).join(": ");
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

function printFinding(out: Output, found: Trace | EagerOutput): Promise<void> {
  const { traceIndex, graphName, opName, opType, outputSlot, source } = found;
  return printTable(
    out,
    [],
    [
      [
        "first non-finite",
        traceIndex === null
          ? `an eager ${opType}, output ${outputSlot}`
          : `${opName}:${outputSlot} (${opType ?? "unknown op"})`,
      ],
      ...(traceIndex === null ? [] : [["trace", `${traceIndex}, in graph ${graphName ?? "unknown"}`]]),
      ["tensor", factsText(found)],
      ["source", source ? `${source.file}:${source.line}, in ${source.func}` : "no frame lies in your own program"],
      ...(source?.text ? [["", source.text.trim()]] : []),
    ],
  );
}

export async function run(path: string, flags: { firstNonFinite?: boolean; json?: boolean }): Promise<void> {
  // A file of a dump, or the name that its files share, picks that dump.
  const stats = await stat(path).catch((error) =>
    basename(path).includes("tfdbg_events") ? undefined : Promise.reject(error),
  );
  const dump = stats?.isDirectory() ? undefined : (splitDumpName(basename(path))?.[0] ?? basename(path));
  const files = await openDirectory(dump === undefined ? path : dirname(path));
  const options = { dump, onWarning };
  await withOutput(async (out) => {
    if (flags.firstNonFinite) {
      const found = await firstNonFinite(files, options);
      if (found) await (flags.json ? out.writeJson(found) : printFinding(out, found));
      else if (flags.json) printNote("no recorded tensor has a NaN or an infinity");
      else await out.write("No recorded tensor has a NaN or an infinity.\n");
    } else if (flags.json) {
      for await (const trace of readTraces(files, options)) await out.writeJson(trace);
    } else {
      await printTable(out, ["TRACE", "GRAPH", "OUTPUT", "OP", "TENSOR", "SOURCE"], rows(readTraces(files, options)));
    }
  });
}
