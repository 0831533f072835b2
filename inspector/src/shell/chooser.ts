import { counted, el, link, muted } from "../ui/dom.js";
import { filteredList } from "../ui/filter.js";
import type { Job } from "../ui/job.js";
import { table } from "../ui/table.js";
import type { Topic } from "./topics.js";

/** A list of the topics that folds away, with a filter. */
export function chooser(job: Job, topics: Topic[], onChoose: (topic: Topic) => void): HTMLElement {
  const choose = (topic: Topic): void => {
    root.open = false;
    summary.focus();
    onChoose(topic);
  };
  const rowOf = (topic: Topic): HTMLElement[] => [
    el(
      "div",
      { className: "wrapping" },
      link(topic.title, () => choose(topic)),
    ),
    muted(counted(topic.size, "byte")),
  ];
  const list = filteredList(job, {
    label: "Filter files",
    items: topics,
    textOf: ({ title }) => title,
    draw: (page) => table(["Name", "Size"], page.map(rowOf), { numeric: [1] }),
    pageSize: 12,
    onEnter: choose,
  });
  const summary = el("summary", {}, "Choose a file ", muted(`(${topics.length.toLocaleString("en")} to choose from)`));
  const focusFilter = (): void => void (root.open && list.querySelector("input")?.focus());
  const root = el("details", { className: "card chooser", ontoggle: focusFilter }, summary, list);
  return root;
}
