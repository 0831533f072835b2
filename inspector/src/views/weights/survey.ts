// Reads every tensor once, one at a time, for its statistics and its checksum.
import { type CheckpointTensor, measureTensor, type Weights } from "../../../../src/checkpoint/index.js";
import type { TensorStatistics } from "../../../../src/tensor/index.js";
import { nextTask } from "../../files/open-file.js";
import { button, counted, el, muted, progressLine } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";

/** A tensor that holds no numbers has neither. */
export interface Outcome {
  readonly statistics?: TensorStatistics | undefined;
  readonly error?: Error;
}

export class Survey {
  readonly outcomes = new Map<CheckpointTensor, Outcome>();
  /** A progress bar, or after a cancel the way to go on. */
  readonly root = el("div");
  #urgent: CheckpointTensor[] = [];

  constructor(
    private readonly job: Job,
    private readonly weights: Weights,
    private readonly onOutcome: (tensor: CheckpointTensor, outcome: Outcome) => void,
  ) {}

  /** Reads these before the others, because they are in sight. */
  prefer(tensors: CheckpointTensor[]): void {
    this.#urgent = [...tensors];
  }

  *#unread(): Generator<CheckpointTensor> {
    const { tensors } = this.weights;
    for (let next = 0; next < tensors.length; ) {
      const tensor = this.#urgent.shift() ?? tensors[next++];
      if (!this.outcomes.has(tensor)) yield tensor;
    }
  }

  async run(): Promise<void> {
    const cancel = new AbortController();
    const signal = AbortSignal.any([this.job.signal, cancel.signal]);
    const { line, bar } = progressLine("Reading the values", () => cancel.abort());
    bar.max = this.weights.tensors.length;
    this.root.replaceChildren(line);
    for (const tensor of this.#unread()) {
      bar.value = this.outcomes.size;
      await nextTask();
      const outcome = await measureTensor(this.weights, tensor, { signal }).then(
        (statistics) => ({ statistics }),
        (error: Error) => ({ error }),
      );
      if (signal.aborted) return this.#pause();
      this.outcomes.set(tensor, outcome);
      this.onOutcome(tensor, outcome);
    }
    line.remove();
  }

  #pause(): void {
    const left = counted(this.weights.tensors.length - this.outcomes.size, "tensor");
    const resume = button("Continue", () => this.run());
    this.root.replaceChildren(
      el("div", { className: "controls" }, muted(`Cancelled, with ${left} still to read.`), resume),
    );
    resume.focus();
  }
}
