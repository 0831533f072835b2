import { Place } from "../shell/place.js";
import { button, el } from "./dom.js";
import { Job } from "./job.js";

/** Opens a large window over the page, and gives the job that fills it. The job ends when the window is closed. */
export function openDialog(parent: Job, title: string): Job {
  const job = new Job(parent, new Place());
  const close = button("Close", () => dialog.close());
  const dialog = el(
    "dialog",
    // The backdrop counts as the dialog itself, which its content otherwise covers.
    {
      ariaLabel: title,
      onclose: () => job.stop(),
      onmousedown: ({ target }) => void (target === dialog && dialog.close()),
    },
    el("div", {}, el("header", {}, el("h2", {}, title), close), job.root),
  );
  job.signal.addEventListener("abort", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return job;
}
