import { button, el } from "./dom.js";
import { Job } from "./job.js";

/** Parts of a view, one in sight at a time. The first starts at once, and each other when it is first picked. */
export function tabs(parent: Job, parts: Record<string, (job: Job) => unknown>): HTMLElement {
  const bar = el("div", { className: "tabs" });
  const panel = el("div");
  const started = new Map<string, Job>();
  const pick = async (label: string): Promise<void> => {
    for (const tab of bar.children) tab.ariaPressed = `${tab.textContent === label}`;
    const earlier = started.get(label);
    const job = earlier ?? new Job(parent);
    started.set(label, job);
    panel.replaceChildren(job.root);
    try {
      if (!earlier) await parts[label](job);
    } catch (error) {
      job.fail(error);
    }
  };
  const labels = Object.keys(parts);
  bar.append(...labels.map((label) => button(label, () => pick(label))));
  void pick(labels[0]);
  return el("div", {}, bar, panel);
}
