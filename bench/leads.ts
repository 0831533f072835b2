// A table of times for each input, with our lead over the others and its mean.
import { atLeast, printTable, time, times } from "./report.js";

export type Times = Record<string, number>;

/** A column of ratios, with the least that each input and that their mean should reach. */
export interface Lead {
  readonly title: string;
  ratio(ms: Times): number;
  readonly each?: number;
  readonly mean?: number;
}

function judge(what: string, ratio: number, target: number | undefined): string {
  return target === undefined ? times(ratio) : atLeast(what, ratio, target);
}

export function printLeads(title: string, results: [input: string, ms: Times][], leads: Lead[]): void {
  if (results.length === 0) return;
  const candidates = Object.keys(results[0][1]);
  const rows = results.map(([input, ms]) => [
    input,
    ...candidates.map((candidate) => time(ms[candidate])),
    ...leads.map((lead) => judge(`${title}, ${input}, ${lead.title}`, lead.ratio(ms), lead.each)),
  ]);
  const means = leads.map((lead) => {
    const product = results.reduce((total, [, ms]) => total * lead.ratio(ms), 1);
    return judge(`${title}, mean, ${lead.title}`, product ** (1 / results.length), lead.mean);
  });
  printTable(
    `${title} (ms)`,
    ["Input", ...candidates, ...leads.map((lead) => lead.title)],
    [...rows, ["geometric mean", ...candidates.map(() => ""), ...means]],
  );
}
