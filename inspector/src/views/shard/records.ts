// A shard as a table, a page at a time.
import type { Compression } from "../../../../src/tfrecord/index.js";
import { type Child, counted, el, link, muted, nodes, searchBox } from "../../ui/dom.js";
import { matcher } from "../../ui/filter.js";
import { compareNames } from "../../ui/numbers.js";
import { Pager } from "../../ui/pager.js";
import { table } from "../../ui/table.js";
import { openRecord } from "./open-record.js";
import { decodeRecord, isPicture, type Setting, type ShownRecord, valuesOf } from "./record.js";
import { PAGE_SIZE, type Row, Shard } from "./rows.js";
import { briefValues } from "./values.js";

const MOST_COLUMNS = 100;

function recordCells(record: ShownRecord, columns: string[], setting: Setting): Child[] {
  const open = (): void => openRecord(record, setting);
  const number = link(record.isNumbered ? `${record.index}` : "?", open);
  Object.assign(number, { title: `Open ${record.title}`, id: `row-${record.index}` });
  const cellOf = (column: string): Child => {
    const feature = record.features.get(column);
    return feature ? briefValues(feature, record, setting, open) : muted("absent");
  };
  return [number, ...columns.map(cellOf)];
}

/** A row that spans the table, for damage or for a record that has no features. */
function faultRow({ index }: Row, ...children: Child[]): HTMLElement {
  return el("div", { className: "bad", id: `row-${index}`, tabIndex: -1 }, ...children);
}

function drawTable(rows: Row[], query: string, setting: Setting): Child[] {
  const shown = rows.map((row) => ("damage" in row ? row : decodeRecord(row, setting)));
  const records = shown.filter((row): row is ShownRecord => "features" in row && !row.fault);
  const names = [...new Set(records.flatMap(({ features }) => [...features.keys()]))].sort(compareNames);
  const matching = names.filter(matcher(query));
  const pictured = matching.find((name) => records.some((record) => isPicture(valuesOf(record, name)[0])));
  const columns = [...new Set([pictured ?? [], matching].flat())].slice(0, MOST_COLUMNS);
  const cells = shown.map((row) => {
    if ("damage" in row) return faultRow(row, row.damage);
    if (!row.fault) return recordCells(row, columns, setting);
    return faultRow(
      row,
      link(`Open ${row.title}`, () => openRecord(row, setting)),
      " ",
      row.fault,
    );
  });
  const leftOut = names.length - columns.length;
  return [
    leftOut > 0 &&
      el("p", {}, muted(`The table leaves out ${counted(leftOut, "feature")}. Change the filter, or open a record.`)),
    table(["#", ...columns], cells, { pinned: pictured ? 2 : 1 }),
  ];
}

/** A box that turns to a record by its number, and gives it the focus. `rowsShown` gives the page in sight. */
function recordFinder(pager: Pager<Row>, rowsShown: () => Row[]): HTMLElement {
  const find = async (): Promise<void> => {
    const number = box.valueAsNumber;
    const wanted = `record ${number}`;
    if (!(await pager.show(Math.floor(number / PAGE_SIZE), wanted))) return;
    const row = rowsShown().find(({ index }) => index === number);
    if (row?.isNumbered) document.getElementById(`row-${number}`)?.focus();
    else if (row) pager.say(`The records after the damage have no numbers, so ${wanted} cannot be found.`);
    else pager.say(`There is no ${wanted} to show.`);
  };
  const box = el("input", { type: "number", min: "0", required: true });
  const onsubmit = (event: Event): Promise<void> => {
    event.preventDefault();
    return find();
  };
  return el("form", { onsubmit }, el("label", {}, muted("Go to record"), box));
}

export async function showRecords(setting: Setting, compression: Compression): Promise<void> {
  const { job, file } = setting;
  const shard = new Shard(job, file, compression);
  const page = el("div", { className: "records" });
  let rows: Row[] = [];
  const redraw = (): void => page.replaceChildren(...nodes(drawTable(rows, filter.value, setting)));
  const filter = searchBox("Filter features", redraw);
  const pager = new Pager<Row>(job, {
    pageSize: PAGE_SIZE,
    from: shard.from,
    draw(items) {
      rows = items;
      redraw();
      return page;
    },
  });
  const tools = el(
    "div",
    { className: "controls record-tools" },
    recordFinder(pager, () => rows),
    setting.holdsExamples && filter,
  );
  pager.controls.append(tools);
  job.add(pager.root);
  await pager.show(0);
  const counts = await shard.count((count) => pager.setTotal(count, false));
  if (!counts) return;
  const { records, gaps } = counts;
  pager.setTotal(records + gaps, true);
  if (gaps > 0) tools.before(muted(`(${counted(records, "intact record")}, and ${counted(gaps, "row")} for damage)`));
}
