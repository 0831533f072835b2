// A table of each trial's hyperparameters, beside its scores.
import { bestMeasure, type Measure, measureOf } from "../../../../src/events/best-run.js";
import { findTrials, type Trial } from "../../../../src/events/trials.js";
import { cutText } from "../../ui/cut.js";
import { type Child, counted, el, link, muted } from "../../ui/dom.js";
import { filterBox, matcher } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { compareNames, numberText } from "../../ui/numbers.js";
import { Pager } from "../../ui/pager.js";
import { table } from "../../ui/table.js";
import type { Logs } from "./logs.js";
import { filler, wrapping } from "./parts.js";
import { type Runs, swatch } from "./runs.js";

interface Column {
  readonly name: string;
  valueIn(trial: Trial): unknown;
}

const BY_RUN: Column = { name: "Run", valueIn: ({ run }) => run };
/** This many settings come before the scores, and the others after them. */
const LEADING_SETTINGS = 4;
/** Of settings, and of scores. */
const COLUMNS_AT_A_TIME = 20;
const PAGE_SIZE = 50;

function textOf(value: unknown): string {
  if (typeof value === "number") return numberText(value);
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** Those that differ between the trials come first. */
function settingColumns(trials: Trial[]): Column[] {
  const names = [...new Set(trials.flatMap(({ hparams }) => Object.keys(hparams)))].sort(compareNames);
  const columns = names.map(
    (name): Column => ({ name, valueIn: ({ hparams }) => (Object.hasOwn(hparams, name) ? hparams[name] : undefined) }),
  );
  const differs = ({ valueIn }: Column): boolean => new Set(trials.map((trial) => textOf(valueIn(trial)))).size > 1;
  return [...columns.filter(differs), ...columns.filter((column) => !differs(column))];
}

/** A metric's last value and its best. If its name does not say which is best, it has both extremes. */
function measuresOf(metric: string, trials: Trial[]): Measure[] {
  if (trials.every(({ scores }) => (scores.get(metric)?.values.length ?? 0) < 2)) return ["last"];
  const best = bestMeasure(metric);
  return best ? ["last", best] : ["last", "min", "max"];
}

/** Losses and accuracies come before such as a learning rate. */
function scoreColumns(trials: Trial[]): Column[] {
  const metrics = [...new Set(trials.flatMap(({ scores }) => [...scores.keys()]))];
  metrics.sort((a, b) => Number(!bestMeasure(a)) - Number(!bestMeasure(b)) || compareNames(a, b));
  return metrics.flatMap((metric) =>
    measuresOf(metric, trials).map((measure): Column => {
      const values = new Map<Trial, number>();
      for (const trial of trials) {
        const curve = trial.scores.get(metric);
        if (curve) values.set(trial, measureOf(curve, measure));
      }
      return { name: `${measure} ${metric}`, valueIn: (trial) => values.get(trial) };
    }),
  );
}

/** A missing value or a NaN comes last in either direction. */
function compareValues(a: unknown, b: unknown, direction: number): number {
  const [lacksA, lacksB] = [a, b].map((value) => Number(value === undefined || Number.isNaN(value)));
  if (lacksA || lacksB) return lacksA - lacksB;
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : compareNames(textOf(a), textOf(b)));
}

class TrialTable {
  readonly #leftOut = el("span", { className: "controls" });
  readonly #setLeftOut = filler(this.#leftOut);
  readonly #filter: HTMLInputElement;
  readonly #pager: Pager<Trial>;
  #trials: Trial[] = [];
  #settings: Column[] = [];
  #scores: Column[] = [];
  #limit = COLUMNS_AT_A_TIME;
  #rows: Trial[] = [];
  #columns: Column[] = [];
  #sortedBy = BY_RUN;
  #direction = 1;
  #page = 0;

  constructor(
    private readonly job: Job,
    private readonly runs: Runs,
  ) {
    this.#filter = filterBox(job, "Filter columns", () => this.update());
    this.#pager = new Pager(job, {
      pageSize: PAGE_SIZE,
      from: (start) => this.#rows.slice(start, start + PAGE_SIZE + 1),
      draw: (trials, start) => this.#draw(trials, start),
    });
    this.#pager.root.className = "trials";
    job.add(el("div", { className: "controls" }, this.#filter, this.#leftOut), this.#pager.root);
  }

  setTrials(trials: Trial[]): void {
    this.#trials = trials;
    this.#settings = settingColumns(trials);
    this.#scores = scoreColumns(trials);
  }

  update(): void {
    // The setting is a column's name with its arrow.
    const sort = this.job.place.setting("Sort").value;
    const all = [...this.#settings, ...this.#scores];
    this.#sortedBy = all.find(({ name }) => name === sort.slice(0, -2)) ?? BY_RUN;
    this.#direction = sort.endsWith("▼") ? -1 : 1;
    this.#chooseColumns();
    const { valueIn } = this.#sortedBy;
    this.#rows = this.#trials.filter(({ run }) => this.runs.isShown(run));
    this.#rows.sort((a, b) => compareValues(valueIn(a), valueIn(b), this.#direction));
    this.#show().catch(this.job.fail);
  }

  #chooseColumns(): void {
    const matches = matcher(this.#filter.value);
    const matching = [this.#settings, this.#scores].map((columns) => columns.filter(({ name }) => matches(name)));
    const [settings, scores] = matching.map((columns) =>
      columns.filter((column, i) => i < this.#limit || column === this.#sortedBy),
    );
    this.#columns = [...settings.slice(0, LEADING_SETTINGS), ...scores, ...settings.slice(LEADING_SETTINGS)];
    const leftOut = this.#settings.length + this.#scores.length - this.#columns.length;
    const showMore = (): void => {
      this.#limit += COLUMNS_AT_A_TIME;
      this.#filter.focus();
      this.update();
    };
    this.#setLeftOut(
      leftOut > 0 && muted(`${counted(leftOut, "column")} left out`),
      this.#columns.length < matching.flat().length && link("Show more columns", showMore),
    );
  }

  /** Draws the table again, and keeps how far it is scrolled and which heading has the focus. */
  async #show(): Promise<void> {
    const { root } = this.#pager;
    const scrollLeft = root.querySelector(".scroller")?.scrollLeft ?? 0;
    const focused = root.querySelector<HTMLButtonElement>("th :focus")?.name;
    this.#pager.setTotal(this.#rows.length, true);
    await this.#pager.show(this.#page * PAGE_SIZE < this.#rows.length ? this.#page : 0);
    root.querySelector(".scroller")?.scrollTo({ left: scrollLeft });
    const sorters = [...root.querySelectorAll<HTMLButtonElement>("th button")];
    sorters.find(({ name }) => name === focused)?.focus({ preventScroll: true });
  }

  #heading({ name }: Column, isSorted: boolean): HTMLElement {
    const isRising = isSorted && this.#direction > 0;
    const sorter = link(isSorted ? `${name} ${isRising ? "▲" : "▼"}` : name, () => {
      this.#page = 0;
      this.job.place.setting("Sort").set(`${name} ${isRising ? "▼" : "▲"}`);
    });
    return Object.assign(sorter, { name, ariaPressed: `${isSorted}` });
  }

  #runCell(trial: Trial): HTMLElement {
    const run = this.runs.named(trial.run);
    const ofRun = this.#trials.filter((other) => other.run === trial.run);
    return wrapping(swatch(run), " ", run.label, ofRun.length > 1 && muted(` trial ${ofRun.indexOf(trial) + 1}`));
  }

  #draw(trials: Trial[], start: number): HTMLElement {
    this.#page = start / PAGE_SIZE;
    const columns = [BY_RUN, ...this.#columns];
    const rowOf = (trial: Trial): Child[] => [
      this.#runCell(trial),
      ...this.#columns.map(({ valueIn }) => cutText(textOf(valueIn(trial)), 80)),
    ];
    const headings = columns.map((column) => this.#heading(column, column === this.#sortedBy));
    const drawn = table(headings, trials.map(rowOf));
    const sorted = columns.indexOf(this.#sortedBy);
    if (sorted > 0) for (const { cells } of drawn.querySelectorAll("tr")) cells[sorted].classList.add("sorted");
    return drawn;
  }
}

export function showHparams(job: Job, logs: Logs, runs: Runs): void {
  const trialTable = new TrialTable(job, runs);
  let files: unknown;
  runs.watch(job, () => {
    if (files !== logs.files) trialTable.setTrials(findTrials(logs.files.map(({ contents }) => contents)));
    files = logs.files;
    trialTable.update();
  });
  job.place.setting("Sort").watch(job.signal, () => trialTable.update());
}
