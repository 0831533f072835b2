import { BOX_SIDES, type Box } from "../../../../src/example/boxes.js";
import { pictureFormat } from "../../../../src/io/pictures.js";
import { openDialog } from "../../ui/dialog.js";
import { type Child, counted, el, muted } from "../../ui/dom.js";
import { downloadButton } from "../../ui/download.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { pagedList } from "../../ui/pager.js";
import { picture } from "../../ui/picture.js";
import { table } from "../../ui/table.js";
import { boxesOn, faultSentence, isFlagged, withBoxes } from "./boxes.js";
import { type ShownRecord, savedName } from "./record.js";

/** A picture that is enlarged more than this shows its pixels, and is not blurred. */
const COARSE_ZOOM = 3;

function boxTable(boxes: Box[], start: number): HTMLElement {
  const rows = boxes.map((box, i): Child[] => [
    muted(start + i),
    el(
      "div",
      { className: "wrapping" },
      box.label,
      isFlagged(box) && el("div", { className: "bad" }, faultSentence("This box", box)),
    ),
    ...box.sides.map((side) => side !== undefined && numberText(side)),
  ]);
  return table(["Box", "Class", ...BOX_SIDES], rows, { numeric: [2, 3, 4, 5] });
}

/** Opens a picture of a record as large as the window allows, with its boxes drawn and listed. */
function openPicture(bytes: Uint8Array, name: string, record: ShownRecord, parent: Job): void {
  const image = picture(bytes, name);
  if (!image) return;
  const job = openDialog(parent, `${name} of ${record.title}`);
  const boxes = boxesOn(bytes, record);
  const format = pictureFormat(bytes);
  const facts = muted(`${format?.toUpperCase()} · ${counted(bytes.length, "byte")}`);
  const stage = el("div", { className: "stage" }, withBoxes(image, boxes));
  image.addEventListener("load", () => {
    // Measured before it is fitted, because `naturalWidth` follows an EXIF rotation even when the layout does not.
    const { width, height } = image;
    facts.prepend(`${width} × ${height} pixels · `);
    stage.style.setProperty("--aspect", `${width / height}`);
    stage.classList.add("fitted");
    stage.classList.toggle("coarse", image.height > height * COARSE_ZOOM);
  });
  const toggle = el("input", {
    type: "checkbox",
    checked: true,
    onchange: () => stage.classList.toggle("bare", !toggle.checked),
  });
  const faulty = boxes.filter(isFlagged).length;
  job.add(
    el(
      "div",
      { className: "controls" },
      downloadButton(job, "Download picture", savedName(record, `.${format}`), () => [bytes]),
      boxes.length > 0 && el("label", {}, toggle, "Draw boxes"),
      facts,
      faulty > 0 && el("strong", { className: "bad" }, faultyText(faulty)),
    ),
    stage,
    boxes.length > 0 && pagedList(job, boxes, boxTable),
  );
}

function faultyText(count: number): string {
  return count === 1 ? "1 box is wrong" : `${count} boxes are wrong`;
}

/** A small picture, with its boxes, that opens large. */
export function thumbnail(bytes: Uint8Array, name: string, record: ShownRecord, job: Job): Child {
  const image = picture(bytes, name);
  if (!image) return undefined;
  const boxes = boxesOn(bytes, record);
  const faulty = boxes.filter(isFlagged).length;
  const onclick = (): void => openPicture(bytes, name, record, job);
  return el(
    "button",
    { type: "button", className: "thumbnail", title: `Enlarge ${name} of ${record.title}`, onclick },
    withBoxes(image, boxes),
    faulty > 0 && el("span", { className: "bad" }, faultyText(faulty)),
  );
}
