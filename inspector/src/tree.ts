import { button, counted, el, muted } from "./dom.js";

const ITEMS_AT_A_TIME = 100;
const LONGEST_TEXT = 300;

function leafText(value: unknown): string {
  const text = typeof value === "string" ? value : `${value}`;
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}… (${counted(text.length, "character")})` : text;
}

function isLeaf(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

function preview(value: object): string {
  if (Array.isArray(value)) return counted(value.length, "item");
  return Object.values(value).filter(isLeaf).slice(0, 3).map(leafText).join(" · ").slice(0, 120);
}

/** JSON as a collapsible tree. A branch is built only when it is opened, so a large message costs little. */
export function tree(name: string, value: unknown, open = false): HTMLElement {
  const key = el("span", { className: "key" }, name);
  if (isLeaf(value)) return el("div", { className: "leaf" }, key, leafText(value));
  const entries = Object.entries(value as object);
  const branch = el("details", { className: "tree", open }, el("summary", {}, key, muted(preview(value as object))));
  const fill = (start: number): void => {
    const end = start + ITEMS_AT_A_TIME;
    branch.append(...entries.slice(start, end).map(([inner, item]) => tree(inner, item, entries.length === 1)));
    if (end >= entries.length) return;
    const more = button(`Show more of ${counted(entries.length - end, "item")}`, () => {
      more.remove();
      fill(end);
    });
    branch.append(more);
  };
  if (open) fill(0);
  else branch.addEventListener("toggle", () => fill(0), { once: true });
  return branch;
}
