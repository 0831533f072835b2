// One step's images, sounds or text.
import type { Clip } from "../../../../src/events/index.js";
import { shapeText } from "../../../../src/text/shape.js";
import { cutList, cutText } from "../../ui/cut.js";
import { openDialog } from "../../ui/dialog.js";
import { counted, el, muted } from "../../ui/dom.js";
import { downloadButton } from "../../ui/download.js";
import type { Job } from "../../ui/job.js";
import { pagedList } from "../../ui/pager.js";
import { picture } from "../../ui/picture.js";
import { table } from "../../ui/table.js";
import type { Content } from "./contents.js";

/** Text with more columns than this is shown as a list. */
const MOST_COLUMNS = 50;

export function drawImages(job: Job, { images }: Content<"image">, title: string): void {
  const enlarge = (bytes: Uint8Array): void =>
    openDialog(job, title).add(el("div", { className: "log-picture" }, picture(bytes, title)));
  const thumbnail = (bytes: Uint8Array): HTMLElement => {
    const image = picture(bytes, title);
    if (!image) return muted(`${counted(bytes.length, "byte")} that are no PNG, JPEG, GIF or WebP picture`);
    return el("button", { type: "button", title: "Enlarge", onclick: () => enlarge(bytes) }, image);
  };
  const list = cutList(images, thumbnail, { shown: 12 });
  list.className = "pictures";
  job.add(images.length > 0 ? list : muted("This step has no picture."));
}

export function drawClips(job: Job, { clips }: Content<"audio">, title: string): void {
  const player = ({ data, label }: Clip): HTMLElement => {
    // The log's own content type is not used, since it could make the address a page with a script.
    const src = URL.createObjectURL(new Blob([data as Uint8Array<ArrayBuffer>], { type: "audio/wav" }));
    job.signal.addEventListener("abort", () => URL.revokeObjectURL(src));
    const offerFile = (): void =>
      audio.replaceWith(
        el("p", { className: "bad" }, "This browser cannot play this sound."),
        downloadButton(job, "Download it", "sound.bin", () => [data]),
      );
    const audio = el("audio", { src, controls: true, preload: "metadata", ariaLabel: title, onerror: offerFile });
    return el("div", {}, audio, cutText(label));
  };
  job.add(clips.length > 0 ? cutList(clips, player) : muted("This step has no sound."));
}

export function drawText(job: Job, { shape, values }: Content<"text">): void {
  const [rows, columns] = shape;
  if (shape.length !== 2 || columns > MOST_COLUMNS || values.length === 0) {
    if (values.length !== 1) job.add(muted(`${counted(values.length, "text")}, of shape ${shapeText(shape)}`));
    job.add(cutList(values, (text) => cutText(text, 1000), { shown: 10 }));
    return;
  }
  const header = Array.from({ length: columns }, (_, column) => muted(column));
  const starts = Array.from({ length: rows }, (_, row) => row * columns);
  const rowAt = (start: number): HTMLElement[] => values.slice(start, start + columns).map((text) => cutText(text));
  job.add(
    el(
      "div",
      { className: "text-table" },
      pagedList(job, starts, (page) => table(header, page.map(rowAt)), 10),
    ),
  );
}
