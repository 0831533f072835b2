import { bestFirst, type Measure } from "../../../events/best-run.js";
import { buildCurves, stepAt } from "../../../events/curves.js";
import { scalarView } from "../../../events/read.js";
import { type LogFile, readRuns } from "../../../events/runs.js";
import { heapBudget } from "../../heap.js";
import { matcher, openPath, pathsOrStdin } from "../../inputs.js";
import { type Output, withOutput } from "../../output.js";
import { onWarning, printNote, UsageError } from "../../report.js";
import { printCurves } from "./curve-table.js";
import { expandGlobs, followScalars, logsIn } from "./log-paths.js";
import { pointPrinter } from "./print-point.js";

interface Options {
  run?: string;
  tag?: string;
  /** Every point is kept unless this is false. True also asks for streaming. */
  raw?: boolean;
  sort?: Measure;
  follow?: boolean;
  csv?: boolean;
  json?: boolean;
}

/** Returns whether there was anything to print. */
async function printStored(
  out: Output,
  logs: LogFile[],
  wantsTag: (tag: string) => boolean,
  options: Options,
): Promise<boolean> {
  const print = options.csv || options.json ? await pointPrinter(out, options) : undefined;
  if (print && options.raw && !options.sort) {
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
  const loaded = await buildCurves(logs, { onWarning, raw: options.raw, ...heapBudget() }, wantsTag);
  const curves = options.sort ? bestFirst(loaded, options.sort) : loaded;
  if (!print) await printCurves(out, curves, options.sort);
  else {
    for (const curve of curves) {
      const { run, tag, wallTimes, values } = curve;
      for (let i = 0; i < values.length; i++) await print(run, tag, stepAt(curve, i), wallTimes[i], values[i]);
    }
  }
  return curves.length > 0;
}

export async function run(args: string[], options: Options): Promise<void> {
  const patterns = pathsOrStdin(args);
  const wantsRun = matcher(options.run);
  const wantsTag = matcher(options.tag);
  if (options.follow) {
    if (options.raw === false)
      throw new UsageError("--no-raw cannot go with --follow, which prints each point as it comes");
    return withOutput(async (out) => {
      const print = await pointPrinter(out, options);
      await followScalars(patterns, wantsRun, ({ run, tag, step, wallTime, value }) =>
        wantsTag(tag) ? print(run, tag, step, wallTime, value) : undefined,
      );
    });
  }
  const logs = (await logsIn(await expandGlobs(patterns, { onWarning }))).filter((log) => wantsRun(log.run));
  await withOutput(async (out) => {
    if (await printStored(out, logs, wantsTag, options)) return;
    const names = patterns.map((pattern) => openPath(pattern).name);
    printNote(`${names.join(", ")}: no scalars${(options.run ?? options.tag) === undefined ? "" : " match"}`);
  });
}
