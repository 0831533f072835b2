// One tensor's values, a page at a time.
import "./weights.css";
import { DataType } from "../../../../src/gen/decode/tensorflow.js";
import { summarizeTensor, type Tensor, type TensorStatistics } from "../../../../src/tensor/index.js";
import { indexOfNonFinite, type NonFinite } from "../../../../src/tensor/non-finite.js";
import { utf8Text } from "../../../../src/text/bytes.js";
import { roundedText } from "../../../../src/text/rounded.js";
import { shapeText } from "../../../../src/text/shape.js";
import { hexText } from "../../ui/bytes.js";
import { cutText } from "../../ui/cut.js";
import { openDialog } from "../../ui/dialog.js";
import { type Child, counted, el, link, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { Pager } from "../../ui/pager.js";
import { table } from "../../ui/table.js";

const VALUES_A_PAGE = 120;
const DTYPE_NAMES = new Map<number, string>(Object.entries(DataType).map(([name, dtype]) => [dtype, name]));

export const STATISTICS_HEADER = ["Min", "Max", "Mean", "NaN", "Infinite"];
export const STATISTICS_NOTE = "Min, max and mean are of the finite values. The mean is rounded.";

export function dtypeText(dtype: DataType): string {
  return DTYPE_NAMES.get(dtype) ?? `type ${dtype}`;
}

/** A double keeps all its digits, even one that a 32-bit float could hold. */
function storedText(value: number | bigint, dtype: DataType): string {
  const isDouble = dtype === DataType.DT_DOUBLE || dtype === DataType.DT_COMPLEX128;
  return isDouble && Number.isFinite(value) && value !== 0 ? `${value}` : numberText(value);
}

/** The cells under `STATISTICS_HEADER`. A count of NaNs or of infinities leads to the first of them. */
export function statisticsCells(
  statistics: TensorStatistics,
  dtype: DataType,
  goTo: (sought: NonFinite) => unknown,
): Child[] {
  const { min, max, mean } = statistics;
  const countCell = (sought: NonFinite): Child => {
    if (statistics[sought] === 0) return muted(0);
    const cell = link(statistics[sought].toLocaleString("en"), () => goTo(sought));
    cell.title = `Go to the first ${sought === "nan" ? "NaN" : "infinity"}`;
    cell.classList.add("bad");
    return cell;
  };
  return [
    ...[min, max].map((value) => value !== undefined && storedText(value, dtype)),
    mean !== undefined && roundedText(mean, statistics),
    countCell("nan"),
    countCell("inf"),
  ];
}

/** As quoted text if it is UTF-8, and otherwise in hexadecimal. */
export function stringValue(bytes: Uint8Array): HTMLElement {
  const text = utf8Text(bytes);
  if (text !== undefined) return cutText(JSON.stringify(text));
  return el("span", {}, muted(`${counted(bytes.length, "byte")}: `), cutText(hexText(bytes)));
}

function valueAt({ dtype, data }: Tensor, index: number): Child {
  if (dtype === DataType.DT_STRING) return stringValue(data[index]);
  if (dtype === DataType.DT_BOOL) return `${data[index] === 1}`;
  if (dtype !== DataType.DT_COMPLEX64 && dtype !== DataType.DT_COMPLEX128) return storedText(data[index], dtype);
  return `${storedText(data[2 * index], dtype)}+${storedText(data[2 * index + 1], dtype)}j`.replace("+-", "-");
}

function positionOf(index: number, shape: readonly number[]): string {
  let rest = index;
  const backwards = shape.toReversed().map((size) => {
    const position = rest % size;
    rest = Math.floor(rest / size);
    return position;
  });
  return `[${backwards.reverse().join(", ")}]`;
}

async function showTensor(job: Job, tensor: Tensor, sought: NonFinite | undefined): Promise<void> {
  const { dtype, shape } = tensor;
  const count = shape.reduce((product, size) => product * size, 1);
  const cellAt = (index: number): HTMLElement =>
    el("div", { tabIndex: -1 }, muted(positionOf(index, shape)), el("span", {}, valueAt(tensor, index)));
  const values = el("div", { className: "card tensor-values" });
  const pager = new Pager<number>(job, {
    pageSize: VALUES_A_PAGE,
    *from(start) {
      for (let index = start; index < count; index++) yield index;
    },
    draw(indexes) {
      values.replaceChildren(...indexes.map(cellAt));
      return values;
    },
  });
  const goTo = async (kind: NonFinite): Promise<void> => {
    const index = Math.max(indexOfNonFinite(tensor, kind), 0);
    if (!(await pager.show(Math.floor(index / VALUES_A_PAGE)))) return;
    (values.children[index % VALUES_A_PAGE] as HTMLElement).focus();
  };
  job.add(el("p", {}, `${dtypeText(dtype)} ${shapeText(shape)}, ${counted(count, "value")}`));
  if (dtype !== DataType.DT_STRING) {
    job.add(
      table(STATISTICS_HEADER, [statisticsCells(summarizeTensor(tensor), dtype, goTo)]),
      el("p", {}, muted(STATISTICS_NOTE)),
    );
  }
  job.add(pager.root);
  pager.setTotal(count, true);
  await (sought ? goTo(sought) : pager.show(0));
}

/** Opens a window on a tensor: at its start, or at the first value of the kind that is `sought`. */
export async function openTensor(
  parent: Job,
  title: string,
  read: (signal: AbortSignal) => Promise<Tensor>,
  sought?: NonFinite,
): Promise<void> {
  const job = openDialog(parent, title);
  const tensor = await job.read("Reading", [], (_, signal) => read(signal));
  if (tensor) await showTensor(job, tensor, sought);
}
