import type { FeatureStatistics, ValueHistogram } from "../../../../src/tfrecord/index.js";
import { openDialog } from "../../ui/dialog.js";
import { type Child, el } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { table } from "../../ui/table.js";
import { columnTitle } from "./record.js";

/** Only an empty bin has no bar, so that a lone outlier shows. */
function bars({ counts }: ValueHistogram, side: "width" | "height"): HTMLElement[] {
  const most = Math.max(...counts);
  return counts.map((count) => {
    const bar = el("span", { className: "bar" });
    bar.style[side] = count === 0 ? "0" : `max(2px, ${(100 * count) / most}%)`;
    return bar;
  });
}

function binTable(histogram: ValueHistogram): HTMLElement {
  const { start, width, counts } = histogram;
  const edge = (bin: number): string => numberText(start + bin * width);
  const rows = bars(histogram, "width").map((bar, bin) => [
    edge(bin),
    edge(bin + 1),
    counts[bin].toLocaleString("en"),
    bar,
  ]);
  return el("div", { className: "bins" }, table(["From", "Below", "Count", ""], rows, { numeric: [0, 1, 2] }));
}

/** A small histogram of a feature's numbers, or of the sizes of its bytes, that opens with each bin's count. */
export function histogramButton(job: Job, feature: FeatureStatistics): Child {
  const isOfSizes = feature.min === undefined;
  const histogram = isOfSizes ? feature.sizes?.histogram : feature.histogram;
  if (!histogram) return undefined;
  const title = `${isOfSizes ? "Sizes in bytes" : "Values"} of ${columnTitle(feature)}`;
  const onclick = (): void => openDialog(job, title).add(binTable(histogram));
  return el("button", { type: "button", className: "histogram", title, onclick }, ...bars(histogram, "height"));
}
