// Values that are shown one step at a time: a card for each run and tag, with a slider.
import { el, grouped, muted } from "../../ui/dom.js";
import { inTurn, type Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { type Content, entryIn, type SeriesKind, type Step } from "./contents.js";
import type { Logs } from "./logs.js";
import { cardList, descriptionLine, filler } from "./parts.js";
import { type Runs, swatch } from "./runs.js";

/** One tag's values in one run. It outlives its card. */
interface Series {
  readonly run: string;
  readonly tag: string;
  /** In the order that they were logged. */
  steps: Step[];
  /** The position that the user chose. Until there is one, the card shows the latest step. */
  chosen?: number;
}

/** Adds one step's content to the job. */
export type SeriesView<Kind extends SeriesKind> = (job: Job, content: Content<Kind>, title: string) => void;

function card<Kind extends SeriesKind>(
  page: Job,
  logs: Logs,
  runs: Runs,
  series: Series,
  draw: SeriesView<Kind>,
): HTMLElement {
  const { tag } = series;
  const run = runs.named(series.run);
  const nextJob = inTurn(page);
  const slider = el("input", { type: "range" });
  const place = muted();
  const about = el("div");
  const setAbout = filler(about);
  const shown = el("div");
  let shownStep: Step | undefined;
  const show = async (step: Step): Promise<void> => {
    shownStep = step;
    const job = nextJob();
    shown.replaceChildren(job.root);
    const content = (step.content ?? (await step.read(job))) as Content<Kind> | undefined;
    if (content && !job.signal.aborted) draw(job, content, `${tag} in ${run.label}, step ${step.step}`);
  };
  const update = (): void => {
    const { length } = series.steps;
    if (length === 0) return;
    const position = Math.min(series.chosen ?? length, length - 1);
    const step = series.steps[position];
    const stepText = `step ${step.step}`;
    slider.max = `${length - 1}`;
    slider.valueAsNumber = position;
    slider.hidden = length < 2;
    slider.ariaLabel = `Step of ${tag} in ${run.label}`;
    slider.ariaValueText = stepText;
    place.textContent = length > 1 ? `${stepText} (${grouped(position + 1)} of ${grouped(length)})` : stepText;
    setAbout(
      runs.all.length > 1 && el("div", { className: "run-name" }, swatch(run), run.label),
      descriptionLine(logs.descriptionOf(tag, run.name)),
    );
    if (step !== shownStep) show(step).catch(page.fail);
  };
  const choose = (): void => {
    series.chosen = slider.valueAsNumber;
    update();
  };
  slider.oninput = choose;
  // A picture that is enlarged, or a sound that plays, must not give way to the next step.
  for (const type of ["click", "play"]) shown.addEventListener(type, choose, { capture: true });
  runs.watch(page, update);
  const stepper = el("div", { className: "controls stepper" }, slider, place);
  const caption = el("figcaption", {}, el("span", {}, tag));
  return el("figure", { className: "card log-card" }, caption, about, stepper, shown);
}

export function showSeries<Kind extends SeriesKind>(
  job: Job,
  logs: Logs,
  runs: Runs,
  kind: Kind,
  draw: SeriesView<Kind>,
): void {
  const known = new Map<string, Series>();
  const list = cardList<Series>(
    job,
    ({ tag }) => tag,
    (page, series) => card(page, logs, runs, series, draw),
  );
  const hidden = muted();
  list.root.firstElementChild?.append(hidden);
  job.add(list.root);
  runs.watch(job, () => {
    for (const series of known.values()) series.steps = [];
    for (const { run, contents } of logs.files) {
      for (const [tag, steps] of contents.series.get(kind) ?? []) {
        const series = entryIn(known, JSON.stringify([run, tag]), (): Series => ({ run, tag, steps: [] }));
        series.steps = series.steps.concat(steps);
      }
    }
    const all = [...known.values()].filter(({ steps }) => steps.length > 0);
    const shown = all.filter(({ run }) => runs.isShown(run));
    hidden.textContent = shown.length < all.length ? `${grouped(all.length - shown.length)} more in hidden runs` : "";
    list.setItems(shown.sort((a, b) => compareNames(a.tag, b.tag) || compareNames(a.run, b.run)));
  });
}
