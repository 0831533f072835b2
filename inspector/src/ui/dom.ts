// Every text on the page goes in as a text node, so nothing from a file is ever markup.
import { plural } from "../../../src/text/words.js";

export type Child = Node | string | number | bigint | false | null | undefined;

export function nodes(children: Child[]): (Node | string)[] {
  return children
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : `${child}`));
}

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...nodes(children));
  return element;
}

/** Like `replaceChildren`, but a child that has the focus and stays is not moved, so that typing in it goes on. */
export function setChildren(parent: HTMLElement, children: (Node | string)[]): void {
  const focused = [...parent.children].find((child) => child.contains(document.activeElement));
  const at = focused ? children.indexOf(focused) : -1;
  if (!focused || at < 0) {
    parent.replaceChildren(...children);
    return;
  }
  for (const child of [...parent.childNodes]) if (child !== focused) child.remove();
  focused.before(...children.slice(0, at));
  focused.after(...children.slice(at + 1));
}

export function button(label: string, onclick: () => unknown): HTMLButtonElement {
  return el("button", { type: "button", onclick }, label);
}

export function muted(...children: Child[]): HTMLElement {
  return el("span", { className: "muted" }, ...children);
}

/** A button that looks like a link. */
export function link(label: string, onclick: () => unknown): HTMLButtonElement {
  return Object.assign(button(label, onclick), { className: "link" });
}

/** A label, a bar with no value yet, and a button that cancels. */
export function progressLine(label: string, onCancel: () => void): { line: HTMLElement; bar: HTMLProgressElement } {
  const bar = el("progress", { ariaLabel: label });
  return { bar, line: el("div", { className: "controls progress" }, muted(label), bar, button("Cancel", onCancel)) };
}

/** A count as the page writes it: `1,200`. */
export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return plural(count, noun, grouped(count));
}
