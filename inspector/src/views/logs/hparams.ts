// A table of each run's hyperparameters, beside the last value of each of its scalars.
import type { ScalarCurve } from "../../../../src/events/index.js";
import { cutText } from "../../ui/cut.js";
import { type Child, counted, el, link, muted, nodes, searchBox } from "../../ui/dom.js";
import { matcher } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { compareNames, numberText } from "../../ui/numbers.js";
import { pagedList } from "../../ui/pager.js";
import { table } from "../../ui/table.js";
import { wrapping } from "./parts.js";
import { type Runs, swatch } from "./runs.js";

/** The start of a run, as the hparams plugin logs it. */
export interface Session {
  readonly run: string;
  readonly hparams: Record<string, unknown>;
}

interface Column {
  readonly name: string;
  valueIn(session: Session): unknown;
}

const COLUMNS_AT_A_TIME = 40;

function hparamColumns(sessions: Session[]): Column[] {
  const names = [...new Set(sessions.flatMap(({ hparams }) => Object.keys(hparams)))].sort(compareNames);
  return names.map((name) => ({
    name,
    valueIn: ({ hparams }) => (Object.hasOwn(hparams, name) ? hparams[name] : undefined),
  }));
}

/** Keras logs a session's scalars in folders below it, such as `validation`, so a curve goes to the nearest above. */
function scalarColumns(sessions: Session[], curves: ScalarCurve[]): Column[] {
  const owners = new Set(sessions.map(({ run }) => run));
  const columns = new Map<string, Map<string, unknown>>();
  for (const { run, tag, values } of curves) {
    const folders = run === "." ? [] : run.split("/");
    const pathTo = (depth: number): string => folders.slice(0, depth).join("/") || ".";
    let depth = folders.length;
    while (depth >= 0 && !owners.has(pathTo(depth))) depth--;
    if (depth < 0) continue;
    const name = `last ${[...folders.slice(depth), tag].join("/")}`;
    columns.set(name, (columns.get(name) ?? new Map()).set(pathTo(depth), values.at(-1)));
  }
  const named = Array.from(columns, ([name, byRun]): Column => ({ name, valueIn: ({ run }) => byRun.get(run) }));
  return named.sort((a, b) => compareNames(a.name, b.name));
}

function textOf(value: unknown): string {
  if (typeof value === "number") return numberText(value);
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** A missing value or a NaN comes last in either direction. */
function compareValues(a: unknown, b: unknown, direction: number): number {
  const [lacksA, lacksB] = [a, b].map((value) => Number(value === undefined || Number.isNaN(value)));
  if (lacksA || lacksB) return lacksA - lacksB;
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : compareNames(textOf(a), textOf(b)));
}

export function showHparams(job: Job, runs: Runs, sessions: Session[], curves: ScalarCurve[]): void {
  const all = [...hparamColumns(sessions), ...scalarColumns(sessions, curves)];
  const byRun: Column = { name: "Run", valueIn: ({ run }) => run };
  const leftOut = el("span", { className: "controls" });
  const body = el("div");
  let [sortedBy, direction, limit] = [byRun, 1, COLUMNS_AT_A_TIME];

  const heading = (column: Column): Child => {
    const arrow = column !== sortedBy ? "" : direction > 0 ? " ▲" : " ▼";
    const sorter = link(column.name + arrow, () => {
      [sortedBy, direction] = [column, column === sortedBy ? -direction : 1];
      update(true);
    });
    sorter.ariaPressed = `${column === sortedBy}`;
    return sorter;
  };
  const update = (takesFocus = false): void => {
    const matches = matcher(filter.value);
    const matching = all.filter(({ name }) => matches(name));
    const columns = matching.slice(0, limit);
    const rows = sessions.filter(({ run }) => runs.isShown(runs.named(run)));
    rows.sort((a, b) => compareValues(sortedBy.valueIn(a), sortedBy.valueIn(b), direction));
    const rowOf = (session: Session): Child[] => [
      wrapping(swatch(runs.named(session.run)), " ", runs.named(session.run).label),
      ...columns.map(({ valueIn }) => cutText(textOf(valueIn(session)), 80)),
    ];
    const draw = (page: Session[]): HTMLElement => {
      if (takesFocus) queueMicrotask(() => body.querySelector<HTMLElement>("[aria-pressed=true]")?.focus());
      return table([byRun, ...columns].map(heading), page.map(rowOf), { pinned: 1 });
    };
    const showMore = (): void => {
      limit += COLUMNS_AT_A_TIME;
      update(true);
    };
    leftOut.replaceChildren(
      ...nodes([
        columns.length < all.length && muted(`${counted(all.length - columns.length, "column")} left out`),
        columns.length < matching.length && link("Show more columns", showMore),
      ]),
    );
    body.replaceChildren(pagedList(job, rows, draw));
  };
  const filter = searchBox("Filter columns", () => update());
  job.add(el("div", { className: "controls" }, filter, leftOut), body);
  runs.watch(job, () => update());
}
