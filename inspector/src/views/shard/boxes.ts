// Detection boxes, drawn over their picture.
import { type Box, boxesIn } from "../../../../src/example/boxes.js";
import { el } from "../../ui/dom.js";
import { isPicture, type ShownRecord, valuesOf } from "./record.js";

/** A label goes above its box, unless the box starts within this share of the top. */
const LABEL_ROOM = 0.08;

export function boxesOf(record: ShownRecord): Box[] {
  return boxesIn((feature) => valuesOf(record, feature), record.shard.labelMap);
}

export function isFlagged({ faults }: Box): boolean {
  return faults.length > 0;
}

export function faultSentence(subject: string, { faults }: Box): string {
  return `${subject} ${faults.join(", and ")}.`;
}

/** The boxes that belong on this picture: `image/encoded`, or the record's only one. */
export function boxesOn(picture: Uint8Array, record: ShownRecord): Box[] {
  const named = valuesOf(record, "image/encoded");
  const candidates =
    named.length > 0 ? named : [...record.features.values()].map(({ steps }) => steps[0]?.[0]).filter(isPicture);
  return candidates.length === 1 && candidates[0] === picture ? boxesOf(record) : [];
}

/** The picture with its boxes over it. A box that reaches outside is drawn up to the edge. */
export function withBoxes(image: HTMLElement, boxes: Box[]): HTMLElement {
  const frame = el("span", { className: "framed" }, image);
  const percent = (fraction: number): string => `${Math.min(Math.max(fraction, 0), 1) * 100}%`;
  for (const box of boxes) {
    const { label, sides } = box;
    if (!sides.every(Number.isFinite)) continue;
    const [x1, y1, x2, y2] = sides as number[];
    const insets = [Math.min(y1, y2), 1 - Math.max(x1, x2), 1 - Math.max(y1, y2), Math.min(x1, x2)];
    const outline = el("span", { className: isFlagged(box) ? "box faulty" : "box" }, label && el("span", {}, label));
    outline.classList.toggle("high", insets[0] < LABEL_ROOM);
    outline.style.inset = insets.map(percent).join(" ");
    frame.append(outline);
  }
  return frame;
}
