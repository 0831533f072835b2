// One step's histogram, as bars and as the buckets that were stored.
import type { Bucket } from "../../../../src/events/index.js";
import { counted, el, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { pagedList } from "../../ui/pager.js";
import { svg } from "../../ui/svg.js";
import { table } from "../../ui/table.js";
import { linearAxis, type Range, wholeAxis } from "./axis.js";
import type { Content } from "./contents.js";
import { makePlot, onResize } from "./plot.js";

const MOST_BARS = 120;
const REGROUPED_BARS = 30;
const DIGITS = 6;

function total(buckets: Bucket[]): number {
  return buckets.reduce((sum, { count }) => sum + count, 0);
}

function rangeOf(buckets: Bucket[]): Range {
  const least = (edges: number[]): number => edges.reduce((a, b) => Math.min(a, b));
  return [least(buckets.map(({ left }) => left)), -least(buckets.map(({ right }) => -right))];
}

/** Bars show a distribution truly only if they are equally wide. */
function fitAsBars(buckets: Bucket[], [min, max]: Range): boolean {
  const width = (max - min) / buckets.length;
  return (
    buckets.length <= MOST_BARS && buckets.every(({ left, right }) => Math.abs(right - left - width) <= width / 20)
  );
}

/** Equal bars, among which each bucket's count is spread evenly. */
function regrouped(buckets: Bucket[], [min, max]: Range): Bucket[] {
  const edge = (i: number): number => min * (1 - i / REGROUPED_BARS) + max * (i / REGROUPED_BARS);
  const countBelow = (limit: number): number =>
    buckets.reduce((sum, { left, right, count }) => {
      const share = limit <= left ? 0 : limit >= right ? 1 : (limit - left) / (right - left);
      return sum + share * count;
    }, 0);
  const below = [...Array.from({ length: REGROUPED_BARS }, (_, i) => countBelow(edge(i))), total(buckets)];
  return below.slice(1).map((count, i) => ({ left: edge(i), right: edge(i + 1), count: count - below[i] }));
}

function drawBars(area: HTMLElement, bars: Bucket[], range: Range): void {
  const plot = makePlot(area, linearAxis(range), wholeAxis([0, Math.max(...bars.map(({ count }) => count), 1)]));
  for (const { left, right, count } of bars) {
    const x = plot.x(left);
    const y = plot.y(count);
    const [from, to, amount] = [left, right, count].map((value) => numberText(value, DIGITS));
    const box = { x, y, width: Math.max(plot.x(right) - x - 1, 2), height: plot.bottom - y };
    plot.canvas.append(svg("rect", box, svg("title", {}, `${amount} from ${from} to ${to}`)));
  }
  area.replaceChildren(plot.root);
}

function bucketTable(job: Job, buckets: Bucket[]): HTMLElement {
  const rowOf = ({ left, right, count }: Bucket): string[] => [count, left, right].map((value) => numberText(value));
  const draw = (page: Bucket[]): HTMLElement => table(["Count", "From", "To"], page.map(rowOf), { numeric: [0, 1, 2] });
  const details = el("details", {}, el("summary", {}, counted(buckets.length, "stored bucket")));
  details.addEventListener("toggle", () => details.append(pagedList(job, buckets, draw, 30)), { once: true });
  return details;
}

export function drawHistogram(job: Job, { buckets }: Content<"histogram">, title: string): void {
  const usable = buckets.filter(
    ({ left, right, count }) => [left, right, count].every(Number.isFinite) && left <= right && count >= 0,
  );
  if (total(buckets) === 0 && usable.length === buckets.length) job.add(el("p", {}, muted("This step has no values.")));
  else if (usable.length > 0) {
    const range = rangeOf(usable);
    const [from, to] = range.map((edge) => numberText(edge, DIGITS));
    const isExact = fitAsBars(usable, range);
    const bars = isExact ? usable : regrouped(usable, range);
    const area = el("div", { className: "plot", role: "img", ariaLabel: title });
    onResize(job, area, () => drawBars(area, bars, range));
    const estimate = !isExact && ` The bars are estimates: the buckets were spread over ${REGROUPED_BARS} equal ones.`;
    job.add(area, el("p", {}, muted(`${counted(total(usable), "value")}, from ${from} to ${to}.`, estimate)));
  }
  const left = buckets.length - usable.length;
  const reason = "with a NaN, an infinity or an impossible value";
  job.add(left > 0 && el("p", { className: "bad" }, `Not drawn: ${counted(left, "bucket")} ${reason}.`));
  job.add(bucketTable(job, buckets));
}
