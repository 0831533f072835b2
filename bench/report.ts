// Results as Markdown tables, each figure beside its target.

export const missed: string[] = [];

export function printTable(title: string, header: string[], rows: string[][]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

export function time(ms: number | undefined): string {
  return ms === undefined ? "" : `${ms < 100 ? ms.toPrecision(3) : ms.toFixed(0)}`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;
}

function judged(what: string, text: string, isMet: boolean, target: string): string {
  if (isMet) return text;
  missed.push(`${what}: ${text}, against ${target}`);
  return `${text} (missed)`;
}

export function atLeast(what: string, ratio: number, target: number): string {
  return judged(what, times(ratio), ratio >= target, `at least ${target}×`);
}

export function atMost(what: string, ratio: number, target: number): string {
  return judged(what, times(ratio), ratio <= target, `at most ${target}×`);
}

export function underMegabytes(what: string, megabytes: number, target: number): string {
  return judged(what, `${megabytes.toFixed(0)} MB`, megabytes < target, `under ${target} MB`);
}
