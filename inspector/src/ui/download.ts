import { button, el } from "./dom.js";
import type { Job } from "./job.js";

type Content = readonly (string | Uint8Array | Blob)[] | undefined;

/** A button that saves a file. `make` gives its parts when it is pressed, or undefined to save nothing. */
export function downloadButton(
  job: Job,
  label: string,
  fileName: string,
  make: () => Content | Promise<Content>,
): HTMLButtonElement {
  const save = async (): Promise<void> => {
    const parts = await make();
    if (!parts) return;
    // With this type, a browser neither shows the file nor changes its extension.
    const href = URL.createObjectURL(new Blob(parts as BlobPart[], { type: "application/octet-stream" }));
    el("a", { href, download: fileName }).click();
    job.signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  };
  return button(label, () => save().catch(job.fail));
}
