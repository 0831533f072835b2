// A page of records as a table, with a column for each feature.
import { type Child, counted, el, link, muted, nodes } from "../../ui/dom.js";
import { filterBox, matcher } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { table } from "../../ui/table.js";
import { openRecord } from "./open-record.js";
import { isPicture, type ShownRecord, valuesOf } from "./record.js";
import type { DamageRow } from "./rows.js";
import { briefValues } from "./values.js";

const MOST_COLUMNS = 100;

type ShownRow = ShownRecord | DamageRow;

/** A row that spans the table, for damage or for a record that has no features. */
function faultRow({ index }: ShownRow, ...children: Child[]): HTMLElement {
  return el("div", { className: "bad", id: `row-${index}`, tabIndex: -1 }, ...children);
}

export class RecordTable {
  readonly root = el("div", { className: "records" });
  /** Chooses the columns. The owner gives it a place. */
  readonly filterBox: HTMLInputElement;
  #rows: ShownRow[] = [];

  /** `shardName` adds a column that names the shard of each record. */
  constructor(
    private readonly job: Job,
    private readonly shardName?: (record: ShownRecord) => string,
  ) {
    this.filterBox = filterBox(job, "Filter features", () => this.show(this.#rows));
  }

  show(rows: ShownRow[]): HTMLElement {
    this.#rows = rows;
    const records = rows.filter((row): row is ShownRecord => "features" in row && !row.fault);
    const names = [...new Set(records.flatMap(({ features }) => [...features.keys()]))].sort(compareNames);
    const matching = names.filter(matcher(this.filterBox.value));
    const pictured = matching.find((name) => records.some((record) => isPicture(valuesOf(record, name)[0])));
    const columns = [...new Set([pictured ?? [], matching].flat())].slice(0, MOST_COLUMNS);
    const leftOut = names.length - columns.length;
    const advice = `The table leaves out ${counted(leftOut, "feature")}. Change the filter, or open a record.`;
    const header = [...(this.shardName ? ["Shard"] : []), "#", ...columns];
    const pinned = header.length - columns.length + (pictured ? 1 : 0);
    const grid = table(
      header,
      rows.map((row) => this.#cellsOf(row, columns)),
      { pinned },
    );
    this.root.replaceChildren(...nodes([leftOut > 0 && el("p", {}, muted(advice)), grid]));
    return this.root;
  }

  #cellsOf(row: ShownRow, columns: string[]): Child[] | HTMLElement {
    if ("damage" in row) return faultRow(row, row.damage);
    const open = (): void => openRecord(row, this.job);
    if (row.fault) return faultRow(row, link(`Open ${row.title}`, open), " ", row.fault);
    const number = link(row.isNumbered ? `${row.index}` : "?", open);
    number.title = `Open ${row.title}`;
    const cells = columns.map((column) => {
      const feature = row.features.get(column);
      return feature ? briefValues(feature, row, this.job, open) : muted("absent");
    });
    if (this.shardName) return [el("div", { className: "row-name" }, this.shardName(row)), number, ...cells];
    number.id = `row-${row.index}`;
    return [number, ...cells];
  }
}
