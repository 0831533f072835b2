// A feature's values: briefly for a cell of the table, or at length for a record that is open.

import { hexDump, readableText } from "../../ui/bytes.js";
import { cutList, cutText } from "../../ui/cut.js";
import { type Child, counted, el, link, muted } from "../../ui/dom.js";
import { downloadButton } from "../../ui/download.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { thumbnail } from "./large-picture.js";
import { type Feature, isPicture, type ShownRecord, savedName, type Value } from "./record.js";

/** How much shows before it is opened further. */
interface Room {
  readonly values: number;
  readonly pictures: number;
  readonly characters: number;
  readonly steps: number;
  /** Shows bytes that are neither text nor a picture. */
  binary(bytes: Uint8Array): Child;
}

function drawFeature({ name, isSequence, steps }: Feature, record: ShownRecord, job: Job, room: Room): Child {
  const drawValue = (value: Value): Child => {
    if (!(value instanceof Uint8Array)) return numberText(value);
    if (value.length === 0) return muted('""');
    if (isPicture(value)) return thumbnail(value, name, record, job);
    const text = readableText(value);
    return text === undefined ? room.binary(value) : cutText(text, room.characters);
  };
  const drawList = (values: readonly Value[]): Child => {
    if (values.length <= 1) return values.length === 0 ? muted("no values") : drawValue(values[0]);
    return cutList(values, drawValue, { shown: isPicture(values[0]) ? room.pictures : room.values, inline: true });
  };
  if (!isSequence) return drawList(steps[0]);
  if (steps.length === 0) return muted("no steps");
  const drawStep = (values: readonly Value[], step: number): Child =>
    el("div", { className: "step" }, muted(step), el("div", {}, drawList(values)));
  return cutList(steps, drawStep, { shown: isPicture(steps[0][0]) ? room.pictures : room.steps, noun: "step" });
}

export function briefValues(feature: Feature, record: ShownRecord, job: Job, openRecord: () => void): Child {
  const binary = (bytes: Uint8Array): Child => link(counted(bytes.length, "byte"), openRecord);
  return drawFeature(feature, record, job, { values: 6, pictures: 1, characters: 120, steps: 3, binary });
}

export function fullValues(feature: Feature, record: ShownRecord, job: Job): Child {
  const fileName = savedName(record, `-${feature.name.replaceAll("/", "-")}.bin`);
  const binary = (bytes: Uint8Array): Child =>
    el(
      "div",
      {},
      hexDump(bytes),
      downloadButton(job, `Download ${counted(bytes.length, "byte")}`, fileName, () => [bytes]),
    );
  return drawFeature(feature, record, job, { values: 200, pictures: 20, characters: 5000, steps: 50, binary });
}
