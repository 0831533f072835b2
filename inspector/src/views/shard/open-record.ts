import { Example, SequenceExample } from "../../../../src/gen/decode/tensorflow.js";
import { formatRow } from "../../../../src/tfrecord/index.js";
import { openDialog } from "../../ui/dialog.js";
import { type Child, counted, el, muted } from "../../ui/dom.js";
import { downloadButton } from "../../ui/download.js";
import { filteredList } from "../../ui/filter.js";
import { compareNames } from "../../ui/numbers.js";
import { table } from "../../ui/table.js";
import { columnTitle, type Feature, type Setting, type ShownRecord, savedName } from "./record.js";
import { fullValues } from "./values.js";

function jsonOf({ payload }: ShownRecord): string {
  const sequence = SequenceExample.fromBinary(payload);
  return `${formatRow(sequence.featureLists ? sequence : Example.fromBinary(payload))}\n`;
}

function sizeText({ kind, isSequence, steps }: Feature): string {
  return `${kind || "no kind"}, ${isSequence ? counted(steps.length, "step") : counted(steps[0].length, "value")}`;
}

/** Opens a window with all of a record, and buttons that save it. */
export function openRecord(record: ShownRecord, outer: Setting): void {
  const job = openDialog(
    outer.job,
    record.title.replace(/^./, (first) => first.toUpperCase()),
  );
  const setting = { ...outer, job };
  const rowOf = (feature: Feature): Child[] => [
    el("div", { className: "wrapping" }, columnTitle(feature), el("div", {}, muted(sizeText(feature)))),
    fullValues(feature, record, setting),
  ];
  if (record.fault) job.warn({ message: record.fault });
  job.add(
    el(
      "div",
      { className: "controls" },
      record.isExample &&
        downloadButton(job, "Download JSON", savedName(setting, record, ".json"), () => [jsonOf(record)]),
      downloadButton(job, "Download binary", savedName(setting, record, ".binpb"), () => [record.payload]),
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
