// The boxes of the Object Detection API. Their corners are fractions of the picture's width and height.
import { utf8Text } from "../text/bytes.js";

export const BOX_SIDES = ["xmin", "ymin", "xmax", "ymax"] as const;

/** The features that hold the sides, in the order of `BOX_SIDES`. */
export const SIDE_FEATURES: readonly string[] = BOX_SIDES.map((side) => `image/object/bbox/${side}`);

/** A box whose far sides are both beyond this was probably given in pixels. */
const LEAST_PIXELS = 2;

type Value = bigint | number | Uint8Array;

export interface Box {
  /** The name of its class, or "" if it has none. */
  readonly label: string;
  /** In the order of `BOX_SIDES`. A list that is too short leaves its side undefined. */
  readonly sides: readonly (number | undefined)[];
  /** What is wrong with it, each as words that follow "This box". */
  readonly faults: readonly string[];
}

/** The classes of a label map. A record may give one by its number, its name or its display name. */
export class LabelMap {
  readonly #namesById = new Map<number, string>();
  readonly #names = new Set<string>();

  constructor(labels: readonly { id: number; name: string; displayName: string }[]) {
    for (const { id, name, displayName } of labels) {
      this.#namesById.set(id, displayName || name);
      this.#names.add(name).add(displayName);
    }
  }

  nameOf(id: number): string | undefined {
    return this.#namesById.get(id);
  }

  hasName(name: string): boolean {
    return this.#names.has(name);
  }
}

function shapeFault(sides: Box["sides"]): string | undefined {
  const missing = BOX_SIDES.filter((_, i) => sides[i] === undefined);
  if (missing.length > 0) return `has no ${missing.join(", ")}`;
  if (sides.some(Number.isNaN)) return "has a NaN";
  const [left, top, right, bottom] = sides as number[];
  if (left > right || top > bottom) return "has a minimum above its maximum";
  if (left === right || top === bottom) return "has no area";
  if (Math.min(right, bottom) > LEAST_PIXELS) return "lies outside the picture; it may be in pixels, not fractions";
  return left < 0 || top < 0 || right > 1 || bottom > 1 ? "lies outside the picture" : undefined;
}

function classFault(name: string, id: number | undefined, labelMap: LabelMap | undefined): string | undefined {
  if (name === "" && id === undefined) return "has no class";
  if (!labelMap) return undefined;
  if (id !== undefined && labelMap.nameOf(id) === undefined) return `has class ${id}, which is not in the label map`;
  return name === "" || labelMap.hasName(name) ? undefined : "has a class name that is not in the label map";
}

/** The boxes of one Example. `valuesOf` gives a feature's values, and none if the Example lacks it. */
export function boxesIn(valuesOf: (feature: string) => readonly Value[], labelMap?: LabelMap): Box[] {
  const lists = SIDE_FEATURES.map(valuesOf);
  const boxAt = (index: number): Box => {
    const sides = lists.map((list) => (index < list.length ? Number(list[index]) : undefined));
    const text = valuesOf("image/object/class/text")[index];
    const number = valuesOf("image/object/class/label")[index] ?? valuesOf("image/object/bbox/label")[index];
    const name = text instanceof Uint8Array ? (utf8Text(text) ?? "") : "";
    const id = number === undefined || number instanceof Uint8Array ? undefined : Number(number);
    const label = name || (id === undefined ? "" : (labelMap?.nameOf(id) ?? `class ${id}`));
    const faults = [shapeFault(sides), classFault(name, id, labelMap)].filter((fault) => fault !== undefined);
    return { label, sides, faults };
  };
  return Array.from({ length: Math.max(...lists.map(({ length }) => length)) }, (_, index) => boxAt(index));
}
