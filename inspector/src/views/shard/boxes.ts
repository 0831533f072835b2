// The boxes of the Object Detection API. Their corners are fractions of the picture's width and height.
import { inspect } from "../../../../src/inspect/index.js";
import type { OpenFile } from "../../files/open-file.js";
import { readableText } from "../../ui/bytes.js";
import { el } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { isPicture, type Setting, type ShownRecord, valuesOf } from "./record.js";

export const SIDES = ["xmin", "ymin", "xmax", "ymax"] as const;

/** A label goes above its box, unless the box starts within this share of the top. */
const LABEL_ROOM = 0.08;

export interface Box {
  readonly label: string;
  /** In the order of `SIDES`. A list that is too short leaves its side undefined. */
  readonly sides: (number | undefined)[];
  readonly fault: string | undefined;
}

function faultOf(sides: Box["sides"]): string | undefined {
  if (sides.includes(undefined)) return `has no ${SIDES.filter((_, i) => sides[i] === undefined).join(", ")}`;
  const [left, top, right, bottom] = sides as number[];
  if (sides.some(Number.isNaN)) return "has a NaN";
  if (left > right || top > bottom) return "has a minimum above its maximum";
  if (right > 2 && bottom > 2) return "lies outside the picture; it may be in pixels, not fractions";
  return left < 0 || top < 0 || right > 1 || bottom > 1 ? "lies outside the picture" : undefined;
}

function labelOf(record: ShownRecord, index: number, { classNames }: Setting): string {
  const text = valuesOf(record, "image/object/class/text")[index];
  const id = valuesOf(record, "image/object/class/label")[index] ?? valuesOf(record, "image/object/bbox/label")[index];
  const name = text instanceof Uint8Array && readableText(text);
  if (name) return name;
  return id === undefined || id instanceof Uint8Array ? "" : (classNames.get(Number(id)) ?? `class ${numberText(id)}`);
}

/** The boxes that belong on this picture: `image/encoded`, or the record's only one. */
export function boxesOn(picture: Uint8Array, record: ShownRecord, setting: Setting): Box[] {
  const named = valuesOf(record, "image/encoded");
  const candidates =
    named.length > 0 ? named : [...record.features.values()].map(({ steps }) => steps[0]?.[0]).filter(isPicture);
  if (candidates.length !== 1 || candidates[0] !== picture) return [];
  const lists = SIDES.map((side) => valuesOf(record, `image/object/bbox/${side}`));
  return Array.from({ length: Math.max(...lists.map(({ length }) => length)) }, (_, index) => {
    const sides = lists.map((list) => (index < list.length ? Number(list[index]) : undefined));
    return { label: labelOf(record, index, setting), sides, fault: faultOf(sides) };
  });
}

/** The picture with its boxes over it. A box that reaches outside is drawn up to the edge. */
export function withBoxes(image: HTMLElement, boxes: Box[]): HTMLElement {
  const frame = el("span", { className: "framed" }, image);
  const percent = (fraction: number): string => `${Math.min(Math.max(fraction, 0), 1) * 100}%`;
  for (const { label, sides, fault } of boxes) {
    if (!sides.every(Number.isFinite)) continue;
    const [x1, y1, x2, y2] = sides as number[];
    const insets = [Math.min(y1, y2), 1 - Math.max(x1, x2), 1 - Math.max(y1, y2), Math.min(x1, x2)];
    const outline = el("span", { className: fault ? "box faulty" : "box" }, label && el("span", {}, label));
    outline.classList.toggle("high", insets[0] < LABEL_ROOM);
    outline.style.inset = insets.map(percent).join(" ");
    frame.append(outline);
  }
  return frame;
}

/** The names in the folder's label map, if it has exactly one. */
export async function classNamesIn(job: Job, folder: readonly OpenFile[]): Promise<Map<number, string>> {
  const maps = folder.filter(({ name }) => /label[^/]*\.(pbtxt|txtpb)$/i.test(name));
  const found = maps.length === 1 ? await job.read("Reading the label map", maps, ([map]) => inspect(map)) : undefined;
  if (found?.problem) job.warn(found.problem);
  const labels = found?.summary?.kind === "label-map" ? found.summary.labels : [];
  return new Map(labels.map(({ id, name, displayName }) => [id, displayName || name]));
}
