import { Example, SequenceExample } from "../../../../src/gen/decode/tensorflow.js";
import { formatRow } from "../../../../src/tfrecord/index.js";
import { openDialog } from "../../ui/dialog.js";
import { type Child, counted, el, muted } from "../../ui/dom.js";
import { downloadButton } from "../../ui/download.js";
import { filteredList } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { table } from "../../ui/table.js";
import { boxesOf, faultSentence, isFlagged } from "./boxes.js";
import { columnTitle, type Feature, type ShownRecord, savedName } from "./record.js";
import { fullValues } from "./values.js";

function jsonOf({ payload }: ShownRecord): string {
  const sequence = SequenceExample.fromBinary(payload);
  return `${formatRow(sequence.featureLists ? sequence : Example.fromBinary(payload))}\n`;
}

function sizeText({ kind, isSequence, steps }: Feature): string {
  return `${kind || "no kind"}, ${isSequence ? counted(steps.length, "step") : counted(steps[0].length, "value")}`;
}

/** Opens a window with all of a record, and buttons that save it. */
export function openRecord(record: ShownRecord, parent: Job): void {
  const job = openDialog(
    parent,
    record.title.replace(/^./, (first) => first.toUpperCase()),
  );
  const rowOf = (feature: Feature): Child[] => [
    el("div", { className: "wrapping" }, columnTitle(feature), el("div", {}, muted(sizeText(feature)))),
    fullValues(feature, record, job),
  ];
  if (record.fault) job.warn({ message: record.fault });
  for (const [index, box] of boxesOf(record).entries()) {
    if (isFlagged(box)) job.warn({ message: faultSentence(`Box ${index}`, box) });
  }
  job.add(
    el(
      "div",
      { className: "controls" },
      record.isExample && downloadButton(job, "Download JSON", savedName(record, ".json"), () => [jsonOf(record)]),
      downloadButton(job, "Download binary", savedName(record, ".binpb"), () => [record.payload]),
      muted(`${counted(record.payload.length, "byte")}, in a record that starts at byte ${record.offset}`),
    ),
    filteredList(job, {
      label: "Filter features",
      items: [...record.features.values()].sort((a, b) => compareNames(a.name, b.name)),
      textOf: (feature) => columnTitle(feature),
      draw: (features) => el("div", { className: "record" }, table(["Feature", "Values"], features.map(rowOf))),
      pageSize: 100,
    }),
  );
}
