// Whatever is cut short says how much is left, and can be opened.
import { type Child, counted, el, link, nodes } from "./dom.js";

/** One press opens at most this much, so that the page stays responsive. */
const CHARACTERS_AT_A_TIME = 100_000;
const ITEMS_AT_A_TIME = 1000;

interface Cut {
  readonly length: number;
  readonly shown: number;
  readonly step: number;
  label(left: number): string;
  part(start: number, end: number): Child[];
}

function fill(box: HTMLElement, { length, shown, step, label, part }: Cut): HTMLElement {
  box.append(...nodes(part(0, Math.min(shown, length))));
  if (length <= shown) return box;
  let end = shown;
  const more = link(label(length - end), () => {
    const start = end;
    end = Math.min(end + step, length);
    more.before(...nodes(part(start, end)));
    more.textContent = label(length - end);
    if (end < length) return;
    // The keyboard keeps its place when the button goes.
    box.tabIndex = -1;
    box.focus({ preventScroll: true });
    more.remove();
  });
  more.classList.add("more");
  box.append(more);
  return box;
}

/** The start of a text, and a button for the rest. Line breaks and spaces are kept. */
export function cutText(text: string, shown = 300): HTMLElement {
  // A cut never parts the two halves of one character.
  const whole = (at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  return fill(el("span", { className: "text" }), {
    length: text.length,
    shown,
    step: CHARACTERS_AT_A_TIME,
    label: (left) => `… ${counted(left, "more character")}`,
    part: (start, end) => [text.slice(whole(start), whole(end))],
  });
}

export interface CutListOptions {
  /** How many items show at first. Default: 4. */
  readonly shown?: number;
  /** Runs the items on with commas between them. By default each has a line. */
  readonly inline?: boolean;
  /** What the button calls an item, as in "and 3 more steps". */
  readonly noun?: string;
}

/** The first items of a list, and a button for the rest. An item is drawn only when it shows. */
export function cutList<Item>(
  items: ArrayLike<Item>,
  draw: (item: Item, index: number) => Child,
  { shown = 4, inline = false, noun }: CutListOptions = {},
): HTMLElement {
  const drawAt = (index: number): Child[] =>
    inline ? [index > 0 && ", ", draw(items[index], index)] : [el("div", {}, draw(items[index], index))];
  return fill(el(inline ? "span" : "div", { className: inline ? "values" : "" }), {
    length: items.length,
    shown,
    step: ITEMS_AT_A_TIME,
    label: (left) => `and ${noun ? counted(left, `more ${noun}`) : `${left.toLocaleString("en")} more`}`,
    part: (start, end) => Array.from({ length: end - start }, (_, i) => drawAt(start + i)).flat(),
  });
}
