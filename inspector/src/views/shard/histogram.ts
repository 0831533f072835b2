import { shownSpread } from "../../../../src/example/statistics/wording.js";
import type { FeatureStatistics, ValueHistogram } from "../../../../src/tfrecord/index.js";
import { openDialog } from "../../ui/dialog.js";
import { type Child, el, grouped } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { table } from "../../ui/table.js";
import { columnTitle } from "./record.js";

/** No edge of an int64 feature is larger. */
const LARGEST_INTEGER = 2 ** 64;

/** Only an empty bin has no bar, so that a lone outlier shows. */
function bars({ counts }: ValueHistogram, side: "width" | "height"): HTMLElement[] {
  const most = Math.max(...counts);
  return counts.map((count) => {
    const bar = el("span", { className: "bar" });
    bar.style[side] = count === 0 ? "0" : `max(2px, ${(100 * count) / most}%)`;
    return bar;
  });
}

/** An edge is exact, and not a stored float, so it keeps the digits that tell it from the next. */
function edgeText({ start, width }: ValueHistogram, bin: number): string {
  const edge = start + bin * width;
  return `${Number.isInteger(edge) && Math.abs(edge) <= LARGEST_INTEGER ? BigInt(edge) : edge}`;
}

function binTable(histogram: ValueHistogram): HTMLElement {
  const { counts } = histogram;
  const edge = (bin: number): string => edgeText(histogram, bin);
  const rows = bars(histogram, "width").map((bar, bin) => [edge(bin), edge(bin + 1), grouped(counts[bin]), bar]);
  return el("div", { className: "bins" }, table(["From", "Below", "Count", ""], rows, { numeric: [0, 1, 2] }));
}

/** A small histogram of a feature's numbers, or of the sizes of its bytes, that opens with each bin's count. */
export function histogramButton(job: Job, feature: FeatureStatistics): Child {
  const { histogram, isOfSizes } = shownSpread(feature);
  if (!histogram) return undefined;
  const title = `${isOfSizes ? "Sizes in bytes" : "Values"} of ${columnTitle(feature)}`;
  const onclick = (): void => openDialog(job, title).add(binTable(histogram));
  return el("button", { type: "button", className: "histogram", title, onclick }, ...bars(histogram, "height"));
}
