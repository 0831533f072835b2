// A shard as a table, a page at a time.
import type { Compression } from "../../../../src/tfrecord/index.js";
import { counted, el, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { Pager } from "../../ui/pager.js";
import { decodeRecord, type ShardFacts } from "./record.js";
import { RecordTable } from "./record-table.js";
import { PAGE_SIZE, type Row, Shard } from "./rows.js";

/** Turns to a record by its number, and gives it the focus. */
async function goToRecord(number: number, pager: Pager<Row>, shard: Shard): Promise<void> {
  const wanted = `record ${number}`;
  // Reading on to the page may be what finds the damage.
  const isShown = await pager.show(Math.floor(number / PAGE_SIZE), wanted);
  const damage = shard.firstUnnumbered;
  const isLost = damage !== undefined && number >= damage.index;
  if (isLost) await pager.show(Math.floor(damage.index / PAGE_SIZE));
  else if (!isShown) return;
  const row = document.getElementById(`row-${isLost ? damage.index : number}`);
  row?.focus();
  if (isLost)
    pager.say(`The records after the damage at byte ${damage.offset} have no numbers, so ${wanted} cannot be found.`);
  else if (!row) pager.say(`There is no ${wanted} to show.`);
}

function numberForm(onNumber: (number: number) => unknown): HTMLElement {
  const box = el("input", { type: "number", min: "0", required: true });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    onNumber(box.valueAsNumber);
  };
  return el("form", { onsubmit }, el("label", {}, muted("Go to record"), box));
}

export async function showRecords(job: Job, facts: ShardFacts, compression: Compression): Promise<void> {
  const shard = new Shard(job, facts.file, compression);
  const table = new RecordTable(job);
  const pager = new Pager<Row>(job, {
    pageSize: PAGE_SIZE,
    from: shard.from,
    draw: (rows) => table.show(rows.map((row) => ("damage" in row ? row : decodeRecord(row, facts)))),
  });
  const tools = el(
    "div",
    { className: "controls record-tools" },
    numberForm((number) => goToRecord(number, pager, shard)),
    facts.holdsExamples && table.filterBox,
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
