import { buildCurves, type CurveBuilder } from "../../../events/curves.js";
import { scalarView } from "../../../events/read.js";
import { type LogFile, readRuns } from "../../../events/runs.js";
import { escapeControls, escapeInLines } from "../../../text/escape.js";
import { FORMULA } from "../../../text/formula.js";
import { heapBudget } from "../../heap.js";
import { matcher, openPath, pathsOrStdin } from "../../inputs.js";
import { type Output, withOutput } from "../../output.js";
import { onWarning, printNote } from "../../report.js";
import { BARS, type Cell, printTable } from "../../table.js";
import { expandGlobs, followScalars, logsIn } from "./log-paths.js";

interface Options {
  run?: string;
  tag?: string;
  raw?: boolean;
  follow?: boolean;
  csv?: boolean;
  json?: boolean;
}

type PrintPoint = (
  run: string,
  tag: string,
  step: number | bigint,
  wallTime: number,
  value: number,
) => Promise<void> | undefined;

/** A log has few names and many points, so each name is quoted once. The limit guards against a log of unique tags. */
function cached(quote: (text: string) => string): (text: string) => string {
  const quoted = new Map<string, string>();
  return (text) => {
    if (quoted.size > 10_000) quoted.clear();
    if (!quoted.has(text)) quoted.set(text, quote(text));
    return quoted.get(text) as string;
  };
}

async function pointPrinter(out: Output, { csv, json }: Options): Promise<PrintPoint> {
  if (json) {
    const text = cached((name) => escapeInLines(JSON.stringify(name)));
    const float = (value: number): string => (Number.isFinite(value) ? `${value}` : `"${value}"`);
    return (run, tag, step, wallTime, value) =>
      out.write(
        `{"run":${text(run)},"tag":${text(tag)},"step":"${step}","wallTime":${float(wallTime)},"value":${float(value)}}\n`,
      );
  }
  if (!csv)
    return (run, tag, step, _, value) => out.write(`${escapeControls(`${run}  ${tag}`)}  ${step}  ${short(value)}\n`);
  const { default: Papa } = await import("papaparse");
  const text = cached((name) => Papa.unparse([[escapeInLines(name)]], { escapeFormulae: FORMULA }));
  await out.write("run,tag,step,wallTime,value\n");
  return (run, tag, step, wallTime, value) => out.write(`${text(run)},${text(tag)},${step},${wallTime},${value}\n`);
}

function short(value: number): string {
  return `${Number(value.toPrecision(6))}`;
}

const SPARKLINE_WIDTH = 24;

/** Each bar is the mean of its share of the points. A share with a NaN or an infinity shows as `!`. */
function sparkline(values: number[]): string {
  const width = Math.min(values.length, SPARKLINE_WIDTH);
  const means = Array.from({ length: width }, (_, bar) => {
    const share = values.slice(
      Math.floor((bar * values.length) / width),
      Math.floor(((bar + 1) * values.length) / width),
    );
    return share.reduce((sum, value) => sum + value / share.length, 0);
  });
  const finite = means.filter(Number.isFinite);
  const low = Math.min(...finite);
  const range = Math.max(...finite) - low;
  return means
    .map((mean) => (Number.isFinite(mean) ? BARS[Math.round(((mean - low) / range || 0) * (BARS.length - 1))] : "!"))
    .join("");
}

function curveRow(builder: CurveBuilder): Cell[] {
  const { run, tag, values } = builder.curve;
  const last = values.length - 1;
  // A NaN is neither the least nor the greatest, unless there is nothing else.
  const extreme = (pick: (a: number, b: number) => number): string =>
    short(values.reduce((a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : pick(a, b))));
  return [
    run,
    tag,
    values.length,
    builder.stepAt(last),
    short(values[last]),
    extreme(Math.min),
    extreme(Math.max),
    sparkline(values),
  ];
}

/** Returns whether there was anything to print. */
async function printStored(
  out: Output,
  logs: LogFile[],
  wantsTag: (tag: string) => boolean,
  options: Options,
): Promise<boolean> {
  const print = options.csv || options.json ? await pointPrinter(out, options) : undefined;
  if (print && options.raw) {
    let hasPoints = false;
    for (const [run, points] of readRuns(scalarView, logs, { onWarning, ...heapBudget() })) {
      for await (const { tag, step, wallTime, value } of points) {
        if (!wantsTag(tag)) continue;
        hasPoints = true;
        await print(run, tag, step, wallTime, value);
      }
    }
    return hasPoints;
  }
  const builders = await buildCurves(logs, { onWarning, raw: options.raw, ...heapBudget() }, wantsTag);
  if (!print)
    await printTable(out, ["RUN", "TAG", "COUNT", "LAST STEP", "LAST", "MIN", "MAX", "TREND"], builders.map(curveRow));
  for (const builder of print ? builders : []) {
    const { run, tag, wallTimes, values } = builder.curve;
    for (let i = 0; i < values.length; i++) await print?.(run, tag, builder.stepAt(i), wallTimes[i], values[i]);
  }
  return builders.length > 0;
}

export async function run(args: string[], options: Options): Promise<void> {
  const patterns = pathsOrStdin(args);
  const paths = await expandGlobs(patterns);
  const wantsRun = matcher(options.run);
  const wantsTag = matcher(options.tag);
  if (options.follow) {
    return withOutput(async (out) => {
      const print = await pointPrinter(out, options);
      await followScalars(paths, wantsRun, ({ run, tag, step, wallTime, value }) =>
        wantsTag(tag) ? print(run, tag, step, wallTime, value) : undefined,
      );
    });
  }
  const logs = (await logsIn(paths)).filter((log) => wantsRun(log.run));
  await withOutput(async (out) => {
    if (await printStored(out, logs, wantsTag, options)) return;
    const names = patterns.map((pattern) => openPath(pattern).name);
    printNote(`${names.join(", ")}: no scalars${(options.run ?? options.tag) === undefined ? "" : " match"}`);
  });
}
