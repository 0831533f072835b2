// One tag's curves, overlaid, with a cursor that reads them and a zoom.

import { nextTask } from "../../files/open-file.js";
import { counted, el, link, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { type Drawing, type DrawnLine, draw, type Look, lineNear, spotlight } from "./drawing.js";
import { Legend } from "./legend.js";
import { type Line, nearestPlace, placeAt } from "./lines.js";
import { notesOn } from "./notes.js";
import { filler } from "./parts.js";
import { onResize } from "./plot.js";
import type { Run } from "./runs.js";
import { Viewport } from "./viewport.js";

/** In pixels: how far the pointer must move to drag, and how near it must be to pick out a line. */
const REACH = 8;
/** A legend with more rows than this may scroll, so they are counted. */
const FEW_LINES = 4;

type Pointer = Pick<PointerEvent, "offsetX" | "offsetY">;

/** What a chart shows. Two charts may share a viewport. */
export interface Scene {
  readonly lines: readonly Line[];
  readonly look: Look;
  readonly view: Viewport;
}

export class Chart {
  readonly #legend = new Legend((line) => this.#pickOut(line));
  readonly #picture = el("div");
  readonly #overlay = el("div", { className: "overlay" });
  readonly #cursor = el("div", { className: "cursor", hidden: true });
  readonly #area = el(
    "div",
    { className: "plot", tabIndex: 0, role: "slider" },
    this.#picture,
    this.#overlay,
    this.#cursor,
  );
  readonly #stepBox = el("input", { placeholder: "last", inputMode: "numeric", onchange: () => this.#goToTyped() });
  readonly #stepName = muted();
  readonly #stepLabel = el("label", {}, this.#stepName, this.#stepBox);
  readonly #unzoom = link("Show all steps", () => this.#showAll());
  readonly #count = el("span", { className: "muted count" });
  readonly #controls = el("div", { className: "controls" }, this.#stepLabel, this.#unzoom, this.#count);
  readonly #notes = el("div");
  readonly root = el("div", { className: "chart" }, this.#area, this.#controls, this.#notes, this.#legend.root);
  readonly #setNotes = filler(this.#notes);
  #view = new Viewport();
  /** Absent while there is no line. */
  #drawing: Drawing | undefined;
  #isDue = false;
  #dragStart: number | undefined;
  /** Where the pointer is, while it is over the chart. */
  #pointer: Pointer | undefined;
  /** A new drawing leaves the box alone while it holds an unfinished step. */
  #isTyping = false;

  /** `scene` is called only when the chart is in sight and about to be drawn. */
  constructor(
    private readonly job: Job,
    tag: string,
    private readonly scene: () => Scene,
  ) {
    this.#area.ariaLabel = tag;
    this.#area.onkeydown = (event) => this.#onKey(event);
    this.#area.onpointerdown = (event) => this.#onPress(event);
    this.#area.onpointermove = (event) => this.#onMove(event);
    this.#area.onpointerup = (event) => this.#onRelease(event);
    this.#area.onpointerleave = () => {
      this.#dragStart = undefined;
      this.#pointer = undefined;
      this.#read(this.#view.pinned);
    };
    for (const type of ["input", "blur"]) {
      this.#stepBox.addEventListener(type, () => {
        this.#isTyping = type === "input";
      });
    }
    onResize(job, this.#area, () => this.drawSoon());
  }

  /** Each chart draws in a task of its own, and only once for changes that come together. */
  drawSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    nextTask()
      .then(() => this.#draw())
      .catch(this.job.fail);
  }

  #draw(): void {
    this.#isDue = false;
    if (this.job.signal.aborted || this.#area.clientWidth === 0) return;
    const { lines, look, view } = this.scene();
    this.#view = view;
    view.lines = lines;
    const drawing = lines.length > 0 ? draw(this.#area, lines, view.range, look) : undefined;
    this.#drawing = drawing;
    this.#picture.replaceChildren(drawing?.plot.root ?? muted("Only hidden runs have this tag."));
    this.#controls.hidden = !drawing;
    this.#legend.root.hidden = !drawing;
    this.#cursor.hidden = true;
    this.#pickOut(undefined);
    this.#stepName.textContent = look.axis === "Order" ? "Point" : "Step";
    this.#stepLabel.hidden = look.axis === "Time";
    this.#unzoom.hidden = !view.zoom;
    this.#count.textContent = lines.length > FEW_LINES ? counted(lines.length, "curve") : "";
    const notes = notesOn(lines, look.isLog, (run, index) => this.#goTo(run, index));
    this.#setNotes(...notes, drawing?.axisNote && el("p", {}, muted(drawing.axisNote)));
    if (this.#pointer) this.#onMove(this.#pointer);
    else this.#read(view.pinned);
  }

  #goTo(run: Run, index: number): void {
    const line = this.#view.lines.find((each) => each.run === run);
    if (line) this.#pin(placeAt(line, index));
  }

  /** Puts the cursor on a place, and its values in the legend. */
  #read(place: bigint | undefined): void {
    if (!this.#drawing) return;
    const { plot, lines, origin } = this.#drawing;
    const [first, last] = this.#view.range;
    const ariaValueText = this.#legend.show(lines, place);
    Object.assign(this.#area, { ariaValueMin: first, ariaValueMax: last, ariaValueNow: place ?? last, ariaValueText });
    if (!this.#isTyping) this.#stepBox.value = `${place ?? ""}`;
    this.#cursor.hidden = place === undefined || this.#view.within(place) !== place;
    if (place !== undefined) this.#placeCursor(plot.x(Number(place - origin)), 0);
  }

  #pickOut(line: DrawnLine | undefined): void {
    this.#overlay.replaceChildren(...(line && this.#drawing ? [spotlight(this.#drawing, line)] : []));
  }

  #placeCursor(left: number, width: number): void {
    Object.assign(this.#cursor.style, { left: `${left}px`, width: `${width}px` });
  }

  #change(action: () => void): void {
    const { zoom } = this.#view;
    action();
    if (zoom === this.#view.zoom) this.#read(this.#view.pinned);
    else this.drawSoon();
  }

  #pin(place: bigint | undefined): void {
    this.#change(() => this.#view.pin(place));
  }

  #showAll(): void {
    this.#view.zoom = undefined;
    // The link that has the focus is about to go.
    this.#area.focus();
    this.drawSoon();
  }

  #goToTyped(): void {
    this.#isTyping = false;
    const text = this.#stepBox.value.trim().replace(/[,_ ](?=\d{3})/g, "");
    const isWhole = /^-?\d+$/.test(text);
    this.#stepBox.setCustomValidity(isWhole || text === "" ? "" : "A step is a whole number.");
    if (this.#stepBox.reportValidity()) this.#pin(isWhole ? BigInt(text) : undefined);
  }

  #onKey(event: KeyboardEvent): void {
    if (this.#view.lines.length === 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.#view.actionOf(event.key);
    if (!action) return;
    event.preventDefault();
    this.#pointer = undefined;
    this.#change(action);
  }

  #placeAtPixel({ plot, origin }: Drawing, x: number): bigint {
    return this.#view.within(origin + BigInt(Math.round(plot.valueAtX(x))));
  }

  #onPress({ button, offsetX, pointerId }: PointerEvent): void {
    if (button !== 0) return;
    this.#dragStart = offsetX;
    this.#area.setPointerCapture(pointerId);
  }

  #onMove({ offsetX, offsetY }: Pointer): void {
    this.#pointer = { offsetX, offsetY };
    const drawing = this.#drawing;
    const start = this.#dragStart;
    if (!drawing) return;
    const place = nearestPlace(this.#view.lines, this.#placeAtPixel(drawing, offsetX));
    this.#read(place);
    if (start === undefined) this.#legend.reveal(lineNear(drawing, place, offsetY, REACH));
    else this.#placeCursor(Math.min(start, offsetX), Math.abs(start - offsetX));
  }

  #onRelease({ offsetX }: PointerEvent): void {
    const drawing = this.#drawing;
    const start = this.#dragStart;
    this.#dragStart = undefined;
    if (!drawing || start === undefined) return;
    const first = this.#placeAtPixel(drawing, Math.min(start, offsetX));
    const last = this.#placeAtPixel(drawing, Math.max(start, offsetX));
    if (Math.abs(start - offsetX) > REACH && first < last) {
      this.#view.zoom = [first, last];
      this.drawSoon();
    } else this.#pin(nearestPlace(this.#view.lines, first));
  }
}
