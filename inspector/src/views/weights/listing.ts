// The table of a checkpoint's tensors, or of a graph's constants, whose statistics fill in as they are read.
import { type CheckpointTensor, countWeights, type Weights } from "../../../../src/checkpoint/index.js";
import type { NonFinite } from "../../../../src/tensor/non-finite.js";
import { shapeText } from "../../../../src/text/shape.js";
import { cutList } from "../../ui/cut.js";
import { type Child, counted, el, link, muted, nodes } from "../../ui/dom.js";
import { faultName } from "../../ui/faults.js";
import { filteredList } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { table } from "../../ui/table.js";
import { type Outcome, Survey } from "./survey.js";
import { dtypeText, openTensor, STATISTICS_HEADER, STATISTICS_NOTE, statisticsCells } from "./tensor.js";

const LIST_HEADER = ["Name", "Type", "Shape", "Values"];
/** The count of values, and the statistics after it. */
const NUMERIC_COLUMNS = [3, 4, 5, 6, 7, 8];

function outcomeCells(
  { dtype }: CheckpointTensor,
  outcome: Outcome | undefined,
  goTo: (sought: NonFinite) => unknown,
): Child[] {
  if (!outcome) return [muted("not read yet")];
  if (outcome.error) return [el("span", { className: "bad" }, faultName(outcome.error) ?? "Not readable")];
  return outcome.statistics ? statisticsCells(outcome.statistics, dtype, goTo) : [];
}

export class Listing {
  readonly #survey: Survey;
  /** The cells of statistics on the page that is in sight. */
  readonly #cells = new Map<CheckpointTensor, HTMLElement[]>();
  /** A link to the first NaN, or else the first infinity, of each tensor that has one. */
  readonly #nonFinite: HTMLElement[] = [];
  readonly #finding = el("div");
  readonly #showsKeys: boolean;

  /** `hasValues` is false if only a checkpoint's index is at hand. */
  constructor(
    private readonly job: Job,
    private readonly weights: Weights,
    private readonly hasValues: boolean,
  ) {
    this.#survey = new Survey(job, weights, (tensor, outcome) => this.#take(tensor, outcome));
    this.#showsKeys = weights.tensors.some(({ key, name }) => key !== name);
  }

  /** `whatIsCounted` is a sentence that follows the totals. */
  async show(whatIsCounted: string): Promise<void> {
    const { tensors, values, bytes } = countWeights(this.weights.tensors);
    const totals = `${counted(tensors, "tensor")}, with ${counted(values, "number")} in ${counted(bytes, "byte")}. `;
    this.job.add(
      el("p", {}, totals, muted(whatIsCounted)),
      this.#survey.root,
      this.#finding,
      filteredList(this.job, {
        label: "Filter tensors",
        items: this.weights.tensors,
        textOf: ({ name, key }) => `${name} ${key}`,
        draw: (page) => this.#draw(page),
        onEnter: (tensor) => this.#open(tensor),
      }),
      this.hasValues && el("p", {}, muted(STATISTICS_NOTE)),
    );
    if (this.hasValues) await this.#survey.run();
  }

  #open({ name, key }: CheckpointTensor, sought?: NonFinite): Promise<void> {
    return openTensor(this.job, name, (signal) => this.weights.read(key, { signal }), sought);
  }

  #link(tensor: CheckpointTensor, sought?: NonFinite): HTMLElement {
    return link(tensor.name, () => this.#open(tensor, sought));
  }

  #draw(page: CheckpointTensor[]): HTMLElement {
    const measures = this.hasValues ? STATISTICS_HEADER : [];
    this.#cells.clear();
    this.#survey.prefer(page);
    const rows = page.map((tensor): Child[] => {
      const { key, dtype, shape } = tensor;
      const cells = measures.map(() => el("span"));
      this.#cells.set(tensor, cells);
      this.#fill(tensor);
      const count = shape.reduce((product, size) => product * size, 1).toLocaleString("en");
      const name = el("div", { className: "tensor-name" }, this.#link(tensor));
      return [name, dtypeText(dtype), shapeText(shape), count, ...cells, ...(this.#showsKeys ? [muted(key)] : [])];
    });
    const header = [...LIST_HEADER, ...measures];
    return table(this.#showsKeys ? [...header, "Key"] : header, rows, {
      pinned: 1,
      numeric: NUMERIC_COLUMNS.filter((column) => column < header.length),
    });
  }

  #fill(tensor: CheckpointTensor): void {
    const contents = outcomeCells(tensor, this.#survey.outcomes.get(tensor), (sought) => this.#open(tensor, sought));
    for (const [column, cell] of this.#cells.get(tensor)?.entries() ?? [])
      cell.replaceChildren(...nodes([contents[column]]));
  }

  #take(tensor: CheckpointTensor, { statistics, error }: Outcome): void {
    this.#fill(tensor);
    if (error) this.job.fail(error);
    if (!statistics?.nan && !statistics?.inf) return;
    this.#nonFinite.push(this.#link(tensor, statistics.nan > 0 ? "nan" : "inf"));
    const title = el("h3", {}, `NaN or infinity in ${counted(this.#nonFinite.length, "tensor")}`);
    const names = cutList(this.#nonFinite, (name) => name, { shown: 6, inline: true });
    this.#finding.replaceChildren(el("section", { className: "card finding" }, title, names));
  }
}
