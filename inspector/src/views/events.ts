// Scalar charts with the runs overlaid, and logged images.
import type { NamedSource } from "tfproto";
import { loadScalars, readSummaries, type ScalarCurve } from "tfproto/events";
import { counted, el, muted, searchBox } from "../dom.js";
import type { OpenFile } from "../files.js";
import { Job } from "../job.js";
import { pagedList } from "../pager.js";
import { picture } from "../picture.js";
import { chart } from "./chart.js";

/** Images are large, so only the latest steps of each series are kept. */
const KEPT_STEPS = 20;

type ImageSeries = { step: bigint; images: Uint8Array[] }[];

function showScalars(parent: Job, curves: ScalarCurve[]): void {
  const runs = [...new Set(curves.map(({ run }) => run))];
  // The tags that most runs share come first.
  const byTag = [...new Set(curves.map(({ tag }) => tag))]
    .map((tag) => curves.filter((curve) => curve.tag === tag))
    .sort((a, b) => b.length - a.length || a[0].tag.localeCompare(b[0].tag));
  const charts = el("div");
  let drawn = new Job(parent);
  const draw = (groups: ScalarCurve[][]): HTMLElement => {
    drawn.stop();
    drawn = new Job(parent);
    return el("div", { className: "cards" }, ...groups.map((group) => chart(group, runs, drawn.signal)));
  };
  const filter = (text: string): void =>
    charts.replaceChildren(
      pagedList(
        parent,
        byTag.filter(([{ tag }]) => tag.toLowerCase().includes(text)),
        draw,
        12,
      ),
    );
  parent.add(
    el(
      "div",
      { className: "controls" },
      el("h3", {}, "Scalars"),
      muted(counted(runs.length, "run")),
      searchBox("Filter tags", filter),
    ),
    charts,
  );
  filter("");
}

function imageCard([title, series]: [string, ImageSeries]): HTMLElement {
  const shown = el("div", { className: "pictures" });
  const step = muted();
  const draw = (): void => {
    const point = series[slider.valueAsNumber];
    step.textContent = `step ${point.step}`;
    shown.replaceChildren(...point.images.map((bytes) => picture(bytes, title) ?? muted("not a picture")));
  };
  const last = `${series.length - 1}`;
  const slider = el("input", {
    type: "range",
    min: "0",
    max: last,
    value: last,
    hidden: series.length < 2,
    ariaLabel: `Step of ${title}`,
    oninput: draw,
  });
  draw();
  return el(
    "figure",
    { className: "card" },
    el("figcaption", {}, title),
    shown,
    el("div", { className: "controls" }, step, slider),
  );
}

async function gatherImages(
  sources: NamedSource[],
  signal: AbortSignal,
  found: Map<string, ImageSeries>,
): Promise<void> {
  for (const source of sources) {
    const run = source.name.replace(/\/?[^/]*$/, "");
    try {
      for await (const summary of readSummaries(source, { signal })) {
        if (summary.kind !== "image") continue;
        const title = run ? `${run}: ${summary.tag}` : summary.tag;
        found.set(title, [
          ...(found.get(title) ?? []).slice(1 - KEPT_STEPS),
          { step: summary.step, images: summary.images },
        ]);
      }
    } catch {
      // Loading the scalars has already reported this file.
      signal.throwIfAborted();
    }
  }
}

export async function show(job: Job, files: OpenFile[]): Promise<void> {
  const curves = await job.read("Loading scalars", files, (sources, signal) =>
    loadScalars(sources.length === 1 ? sources[0] : sources, { signal, onWarning: job.warn }),
  );
  if (!curves) return;
  if (curves.length > 0) showScalars(job, curves);
  const images = new Map<string, ImageSeries>();
  await job.read("Loading images", files, (sources, signal) => gatherImages(sources, signal, images));
  if (images.size > 0)
    job.add(
      el("h3", {}, "Images"),
      pagedList(job, [...images], (page) => el("div", { className: "cards" }, ...page.map(imageCard)), 12),
    );
  else if (curves.length === 0) job.add(el("p", {}, muted("These logs have no scalars and no images.")));
}
