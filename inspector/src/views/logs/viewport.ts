// Which steps a chart shows, and which of them is pinned.
import { type Line, nearestStep, nextStep, type StepRange, stepRange } from "./lines.js";

function clamp(step: bigint, [first, last]: StepRange): bigint {
  return step < first ? first : step > last ? last : step;
}

export class Viewport {
  lines: readonly Line[] = [];
  zoom: StepRange | undefined;
  /** The step that was clicked, typed or reached by a key. The legend goes back to it when the pointer leaves. */
  pinned: bigint | undefined;

  get range(): StepRange {
    return this.zoom ?? stepRange(this.lines);
  }

  within(step: bigint): bigint {
    return clamp(step, this.range);
  }

  /** A zoom follows the step if it would be out of sight. */
  pin(step: bigint | undefined): void {
    this.pinned = step;
    if (this.zoom && step !== undefined && this.within(step) !== step)
      this.#zoomAround(step, this.zoom[1] - this.zoom[0]);
  }

  #zoomAround(step: bigint, length: bigint): void {
    const [first, last] = stepRange(this.lines);
    const start = clamp(step - length / 2n, [first, last - length]);
    this.zoom = length >= last - first ? undefined : [start, start + length];
  }

  /** What a key does, if anything. */
  actionOf(key: string): (() => void) | undefined {
    const { lines } = this;
    const [first, last] = this.range;
    const [step, length] = [this.pinned ?? last, last - first];
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => this.pin(nextStep(lines, step, false)),
      ArrowRight: () => this.pin(nextStep(lines, step, true)),
      PageDown: () => this.pin(nextStep(lines, nearestStep(lines, step - length / 10n), false)),
      PageUp: () => this.pin(nextStep(lines, nearestStep(lines, step + length / 10n), true)),
      Home: () => this.pin(stepRange(lines)[0]),
      End: () => this.pin(stepRange(lines)[1]),
      "+": () => this.#zoomAround(step, length / 2n || 1n),
      "-": () => this.#zoomAround(step, length * 2n),
    };
    return actions[key];
  }
}
