// One tag's curves, overlaid, with a cursor that reads them and a zoom.

import { nextTask } from "../../files/open-file.js";
import { type Child, counted, el, link, muted, nodes } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { type Drawing, type DrawnLine, draw, type Look, lineNear, spotlight } from "./drawing.js";
import { gapNotes, Legend } from "./legend.js";
import { type Line, nearestStep } from "./lines.js";
import { onResize } from "./plot.js";
import { Viewport } from "./viewport.js";

/** In pixels: how far the pointer must move to drag, and how near it must be to pick out a line. */
const REACH = 8;
/** A legend with more rows than this may scroll, so they are counted. */
const FEW_LINES = 4;

export class Chart {
  readonly #view = new Viewport();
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
  readonly #stepLabel = el("label", {}, muted("Step"), this.#stepBox);
  readonly #unzoom = link("Show all steps", () => this.#showAll());
  readonly #count = el("span", { className: "muted count" });
  readonly #controls = el("div", { className: "controls" }, this.#stepLabel, this.#unzoom, this.#count);
  readonly #notes = el("div");
  readonly root = el("div", { className: "chart" }, this.#area, this.#controls, this.#notes, this.#legend.root);
  #look: Look = { isLog: false, smoothing: 0 };
  /** Absent while there is no line, and while a new drawing is due. */
  #drawing: Drawing | undefined;
  #isDue = false;
  #dragStart: number | undefined;

  constructor(
    private readonly job: Job,
    tag: string,
  ) {
    this.#area.ariaLabel = tag;
    this.#area.onkeydown = (event) => this.#onKey(event);
    this.#area.onpointerdown = (event) => this.#onPress(event);
    this.#area.onpointermove = (event) => this.#onMove(event);
    this.#area.onpointerup = (event) => this.#onRelease(event);
    this.#area.onpointerleave = () => {
      this.#dragStart = undefined;
      this.#read(this.#view.pinned);
    };
    onResize(job, this.#area, () => this.#drawSoon());
  }

  show(lines: readonly Line[], look: Look): void {
    [this.#view.lines, this.#look] = [lines, look];
    this.#drawSoon();
  }

  /** Each chart draws in a task of its own, and only once for changes that come together. */
  #drawSoon(): void {
    if (this.#isDue) return;
    [this.#isDue, this.#drawing] = [true, undefined];
    nextTask()
      .then(() => this.#draw())
      .catch(this.job.fail);
  }

  #draw(): void {
    this.#isDue = false;
    if (this.job.signal.aborted || this.#area.clientWidth === 0) return;
    const { lines, zoom, pinned } = this.#view;
    const drawing = lines.length > 0 ? draw(this.#area, lines, this.#view.range, this.#look) : undefined;
    this.#drawing = drawing;
    this.#picture.replaceChildren(drawing?.plot.root ?? muted("Only hidden runs have this tag."));
    [this.#controls.hidden, this.#legend.root.hidden, this.#cursor.hidden] = [!drawing, !drawing, true];
    this.#pickOut(undefined);
    this.#unzoom.hidden = !zoom;
    this.#count.textContent = lines.length > FEW_LINES ? counted(lines.length, "curve") : "";
    const notes: Child[] = gapNotes(lines, this.#look.isLog, (step) => this.#pin(step));
    if (drawing?.origin) notes.push(el("p", {}, muted(`The axis counts from step ${drawing.origin}.`)));
    this.#notes.replaceChildren(...nodes(notes));
    this.#read(pinned);
  }

  /** Puts the cursor on a step, and its values in the legend. */
  #read(step: bigint | undefined): void {
    if (!this.#drawing) return;
    const { plot, lines, origin } = this.#drawing;
    const [first, last] = this.#view.range;
    const ariaValueText = this.#legend.show(lines, step);
    Object.assign(this.#area, { ariaValueMin: first, ariaValueMax: last, ariaValueNow: step ?? last, ariaValueText });
    this.#stepBox.value = `${step ?? ""}`;
    this.#cursor.hidden = step === undefined || this.#view.within(step) !== step;
    if (step !== undefined) this.#placeCursor(plot.x(Number(step - origin)), 0);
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
    else this.#drawSoon();
  }

  #pin(step: bigint | undefined): void {
    this.#change(() => this.#view.pin(step));
  }

  #showAll(): void {
    this.#view.zoom = undefined;
    // The link that has the focus is about to go.
    this.#area.focus();
    this.#drawSoon();
  }

  #goToTyped(): void {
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
    this.#change(action);
  }

  #stepAtPixel({ plot, origin }: Drawing, x: number): bigint {
    return this.#view.within(origin + BigInt(Math.round(plot.valueAtX(x))));
  }

  #onPress({ button, offsetX, pointerId }: PointerEvent): void {
    if (button !== 0) return;
    this.#dragStart = offsetX;
    this.#area.setPointerCapture(pointerId);
  }

  #onMove({ offsetX, offsetY }: PointerEvent): void {
    const [drawing, start] = [this.#drawing, this.#dragStart];
    if (!drawing) return;
    const step = nearestStep(this.#view.lines, this.#stepAtPixel(drawing, offsetX));
    this.#read(step);
    if (start === undefined) this.#legend.reveal(lineNear(drawing, step, offsetY, REACH));
    else this.#placeCursor(Math.min(start, offsetX), Math.abs(start - offsetX));
  }

  #onRelease({ offsetX }: PointerEvent): void {
    const [drawing, start] = [this.#drawing, this.#dragStart];
    this.#dragStart = undefined;
    if (!drawing || start === undefined) return;
    const first = this.#stepAtPixel(drawing, Math.min(start, offsetX));
    const last = this.#stepAtPixel(drawing, Math.max(start, offsetX));
    if (Math.abs(start - offsetX) > REACH && first < last) {
      this.#view.zoom = [first, last];
      this.#drawSoon();
    } else this.#pin(nearestStep(this.#view.lines, first));
  }
}
