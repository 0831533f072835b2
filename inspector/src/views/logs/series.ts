// Values that are shown one step at a time: a card for each run and tag, with a slider.
import { el, muted } from "../../ui/dom.js";
import { inTurn, type Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { cardList } from "./parts.js";
import { type Runs, swatch } from "./runs.js";

export interface Step<Content> {
  readonly step: bigint;
  /** Absent if it was not kept in memory. */
  content: Content | undefined;
  /** Reads the content from its file again. */
  read(job: Job): Promise<Content | undefined>;
}

/** One tag's values in one run, in the order that they were logged. */
export interface Series<Content> {
  readonly run: string;
  readonly tag: string;
  readonly steps: Step<Content>[];
}

/** Adds one step's content to the job. */
export type SeriesView<Content> = (job: Job, content: Content, title: string) => void;

function card<Content>(page: Job, runs: Runs, series: Series<Content>, draw: SeriesView<Content>): HTMLElement {
  const { tag, steps } = series;
  const run = runs.named(series.run);
  const nextJob = inTurn(page);
  const shown = el("div");
  const place = muted();
  const update = async (): Promise<void> => {
    const job = nextJob();
    const { step, content, read } = steps[slider.valueAsNumber];
    const [number, total] = [slider.valueAsNumber + 1, steps.length].map((count) => count.toLocaleString("en"));
    slider.ariaValueText = `step ${step}`;
    place.textContent = steps.length > 1 ? `step ${step} (${number} of ${total})` : `step ${step}`;
    shown.replaceChildren(job.root);
    const found = content ?? (await read(job));
    if (found && !job.signal.aborted) draw(job, found, `${tag} in ${run.label}, step ${step}`);
  };
  const last = `${steps.length - 1}`;
  const ariaLabel = `Step of ${tag} in ${run.label}`;
  const oninput = (): void => void update().catch(page.fail);
  const slider = el("input", { type: "range", max: last, value: last, hidden: steps.length < 2, ariaLabel, oninput });
  oninput();
  return el(
    "figure",
    { className: "card log-card" },
    el("figcaption", {}, el("span", {}, tag)),
    runs.all.length > 1 && el("div", { className: "run-name" }, swatch(run), run.label),
    el("div", { className: "controls stepper" }, slider, place),
    shown,
  );
}

export function showSeries<Content>(job: Job, runs: Runs, all: Series<Content>[], draw: SeriesView<Content>): void {
  const sorted = all.toSorted((a, b) => compareNames(a.tag, b.tag) || compareNames(a.run, b.run));
  const nextJob = inTurn(job);
  const body = el("div");
  job.add(body);
  runs.watch(job, () => {
    const query = body.querySelector("input")?.value ?? "";
    const shown = sorted.filter(({ run }) => runs.isShown(runs.named(run)));
    const list = cardList(nextJob(), shown, (page, series) => card(page, runs, series, draw));
    const hidden = all.length - shown.length;
    if (hidden > 0) list.firstElementChild?.append(muted(`${hidden.toLocaleString("en")} more in hidden runs`));
    body.replaceChildren(list);
    // The new list takes over the old one's filter.
    const box = list.querySelector("input") as HTMLInputElement;
    box.value = query;
    if (query) box.dispatchEvent(new Event("input"));
  });
}
