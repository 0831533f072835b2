// One tensor's values, a page at a time.
import "./weights.css";
import { DataType } from "../../../../src/gen/decode/tensorflow.js";
import { summarizeTensor, type Tensor, type TensorStatistics } from "../../../../src/tensor/index.js";
import { shapeText } from "../../../../src/text/shape.js";
import { hexText } from "../../ui/bytes.js";
import { cutText } from "../../ui/cut.js";
import { openDialog } from "../../ui/dialog.js";
import { type Child, counted, el, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { Pager } from "../../ui/pager.js";
import { table } from "../../ui/table.js";

const VALUES_A_PAGE = 120;
const MEAN_DIGITS = 6;
const DTYPE_NAMES = new Map<number, string>(Object.entries(DataType).map(([name, dtype]) => [dtype, name]));

export const STATISTICS_HEADER = ["Min", "Max", "Mean", "NaN", "Infinite"];
export const STATISTICS_NOTE = `Min, max and mean are of the finite values. The mean is rounded to ${MEAN_DIGITS} digits.`;

export function dtypeText(dtype: DataType): string {
  return DTYPE_NAMES.get(dtype) ?? `type ${dtype}`;
}

/** A double keeps all its digits, even one that a 32-bit float could hold. */
function storedText(value: number | bigint, dtype: DataType): string {
  const isDouble = dtype === DataType.DT_DOUBLE || dtype === DataType.DT_COMPLEX128;
  return isDouble && Number.isFinite(value) && value !== 0 ? `${value}` : numberText(value);
}

/** Padded with zeros, a large mean would pass for an exact one. */
function meanText(mean: number): string {
  return Math.abs(mean) >= 10 ** MEAN_DIGITS ? mean.toExponential(MEAN_DIGITS - 1) : numberText(mean, MEAN_DIGITS);
}

export function statisticsCells({ min, max, mean, nan, inf }: TensorStatistics, dtype: DataType): Child[] {
  return [
    ...[min, max].map((value) => value !== undefined && storedText(value, dtype)),
    mean !== undefined && meanText(mean),
    ...[nan, inf].map((count) => el("span", { className: count > 0 ? "bad" : "muted" }, count.toLocaleString("en"))),
  ];
}

/** As quoted text if it is UTF-8, and otherwise in hexadecimal. */
export function stringValue(bytes: Uint8Array): HTMLElement {
  try {
    return cutText(JSON.stringify(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes)));
  } catch {
    return el("span", {}, muted(`${counted(bytes.length, "byte")}: `), cutText(hexText(bytes)));
  }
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

async function showTensor(job: Job, tensor: Tensor): Promise<void> {
  const { dtype, shape } = tensor;
  const count = shape.reduce((product, size) => product * size, 1);
  const cellAt = (index: number): HTMLElement =>
    el("div", {}, muted(positionOf(index, shape)), el("span", {}, valueAt(tensor, index)));
  const pager = new Pager<number>(job, {
    pageSize: VALUES_A_PAGE,
    *from(start) {
      for (let index = start; index < count; index++) yield index;
    },
    draw: (indexes) => el("div", { className: "card tensor-values" }, ...indexes.map(cellAt)),
  });
  job.add(el("p", {}, `${dtypeText(dtype)} ${shapeText(shape)}, ${counted(count, "value")}`));
  if (dtype !== DataType.DT_STRING) {
    job.add(
      table(STATISTICS_HEADER, [statisticsCells(summarizeTensor(tensor), dtype)]),
      el("p", {}, muted(STATISTICS_NOTE)),
    );
  }
  job.add(pager.root);
  pager.setTotal(count, true);
  await pager.show(0);
}

export async function openTensor(
  parent: Job,
  title: string,
  read: (signal: AbortSignal) => Promise<Tensor>,
): Promise<void> {
  const job = openDialog(parent, title);
  const tensor = await job.read("Reading", [], (_, signal) => read(signal));
  if (tensor) await showTensor(job, tensor);
}
