// A line for each point: JSON, CSV or plain.
import { escapeControls, escapeInLines } from "../../../text/escape.js";
import { FORMULA } from "../../../text/formula.js";
import type { Output } from "../../output.js";
import { short } from "./curve-table.js";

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

export async function pointPrinter(out: Output, { csv, json }: { csv?: boolean; json?: boolean }): Promise<PrintPoint> {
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
