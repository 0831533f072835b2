// Where an op came from, short enough to stay in view beside its name.
import { cutText } from "./cut.js";
import { type Child, el, muted } from "./dom.js";
import "./source-cell.css";

/** Text that wraps in a narrow column, so that the source after it needs no scrolling. */
export function narrow(...children: Child[]): HTMLElement {
  return el("div", { className: "narrow" }, ...children);
}

/** `FILE:LINE` without its folders. It opens to show them, and whatever `more` there is. */
export function sourceCell(place: string, ...more: (string | null)[]): HTMLElement {
  const short = place.replace(/^.*[/\\]/s, "");
  const details = [short === place ? null : place, ...more].filter((text) => text !== null);
  if (details.length === 0) return narrow(short);
  const lines = details.map((text) => el("div", {}, muted(cutText(text))));
  return narrow(el("details", {}, el("summary", { title: place }, short), ...lines));
}
