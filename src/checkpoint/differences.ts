// How two tensors of one dtype and shape differ. Numbers are compared by their bits.
import type { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import type { Layout, Numbers } from "../tensor/dtypes.js";
import { expand, numbersOver, widthOf } from "../tensor/stored.js";

/** How the values of a tensor differ. */
export interface ValueDifference {
  /** How many elements differ. It is undefined for a variant. */
  readonly differing: number | undefined;
  /** How many of those are NaN or infinite on either side. */
  readonly nonFinite: number | undefined;
  /**
   * The largest absolute difference between finite values. It is a `bigint` for 64-bit integers, and undefined
   * for what is not a number.
   */
  readonly maxDifference: number | bigint | undefined;
}

type Bytes = Uint8Array<ArrayBuffer>;

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** A byte for each element, which is 1 where the bits differ. */
function markChanges(before: Bytes, after: Bytes, width: number): Uint8Array {
  const Words = width % 4 === 0 ? Int32Array : Uint8Array;
  const [a, b] = [before, after].map(({ buffer, length }) => new Words(buffer, 0, length / Words.BYTES_PER_ELEMENT));
  const wordsEach = width / Words.BYTES_PER_ELEMENT;
  const marks = new Uint8Array(before.length / width);
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) marks[Math.floor(i / wordsEach)] = 1;
  return marks;
}

/** The distance between two elements, or undefined if either is not finite. */
function distance(a: Numbers, b: Numbers, element: number, parts: number): number | bigint | undefined {
  const x = a[element * parts];
  const y = b[element * parts];
  if (typeof x === "bigint" && typeof y === "bigint") return x > y ? x - y : y - x;
  if (!Number.isFinite(x) || !Number.isFinite(y)) return undefined;
  const real = Math.abs(Number(x) - Number(y));
  if (parts === 1) return real;
  const xImaginary = Number(a[element * parts + 1]);
  const yImaginary = Number(b[element * parts + 1]);
  if (!Number.isFinite(xImaginary) || !Number.isFinite(yImaginary)) return undefined;
  return Math.hypot(real, xImaginary - yImaginary);
}

/** Takes over the bytes. */
export function compareNumbers(
  before: Bytes,
  after: Bytes,
  dtype: DataType,
  layout: Layout,
): ValueDifference | undefined {
  const marks = markChanges(before, after, widthOf(layout));
  if (!marks.includes(1)) return undefined;
  const [a, b] = [before, after].map((bytes) => expand(dtype, layout, numbersOver(bytes, layout)));
  let differing = 0;
  let nonFinite = 0;
  let maxDifference: number | bigint = 0;
  for (let element = 0; element < marks.length; element++) {
    if (marks[element] === 0) continue;
    differing++;
    const apart = distance(a, b, element, layout.parts);
    if (apart === undefined) nonFinite++;
    else if (apart > maxDifference) maxDifference = apart;
  }
  return { differing, nonFinite, maxDifference };
}

export function compareStrings(before: Uint8Array[], after: Uint8Array[]): ValueDifference | undefined {
  const differing = before.reduce((sum, string, i) => (sameBytes(string, after[i]) ? sum : sum + 1), 0);
  return differing === 0 ? undefined : { differing, nonFinite: undefined, maxDifference: undefined };
}
