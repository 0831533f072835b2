// A partitioned tensor's entry has no bytes. It lists slices, and each of those has an entry under a key of its own.
import type { TensorSliceProto } from "../gen/tensorflow/core/framework/tensor_slice_decode.js";
import { countOf, malformed } from "../tensor/stored.js";
import { asKey } from "./table.js";

/** The part of a tensor that a slice holds. */
export interface Box {
  readonly starts: readonly number[];
  readonly sizes: readonly number[];
}

/** The length -1, which stands for a whole dimension. */
const WHOLE_DIMENSION = "\x7f";

function bigEndian(value: bigint, length: number): string {
  return asKey(Array.from({ length }, (_, i) => Number((value >> BigInt(8 * (length - 1 - i))) & 0xffn)));
}

/** A count of bytes, then those bytes. */
function encodeRank(rank: number): string {
  let length = 0;
  while (rank >= 256 ** length) length++;
  return String.fromCharCode(length) + bigEndian(BigInt(rank), length);
}

/** In the fewest bytes n that hold it: n one bits, a zero bit, then the number. */
function encodeBound(value: bigint): string {
  let length = 1n;
  while (value >> (7n * length - 1n) > 0n) length++;
  return bigEndian((((1n << length) - 1n) << (7n * length)) | value, Number(length));
}

/** The key of a slice's entry, as a `Row` spells it. */
export function sliceKey(tensorKey: string, { extent }: TensorSliceProto): string {
  // The byte 0xff would need an escape too, but UTF-8 has none.
  const name = asKey(new TextEncoder().encode(tensorKey)).replaceAll("\0", "\0\xff");
  const bounds = extent.map(
    ({ start, hasLength: { value: length } }) =>
      encodeBound(start) + (length === undefined ? WHOLE_DIMENSION : encodeBound(length)),
  );
  return `\0${name}\0\x01${encodeRank(extent.length)}${bounds.join("")}`;
}

export function boxOf({ extent }: TensorSliceProto, shape: readonly number[]): Box {
  const starts = extent.map(({ start }) => Number(start));
  const sizes = extent.map(({ hasLength }, axis) => Number(hasLength.value ?? shape[axis]));
  const fits = (size: number, axis: number): boolean =>
    starts[axis] >= 0 && sizes[axis] >= 0 && starts[axis] + sizes[axis] <= size;
  if (extent.length === shape.length && shape.every(fits)) return { starts, sizes };
  throw malformed(`a slice of shape [${sizes}] at [${starts}] lies outside its shape [${shape}]`);
}

/** Calls `visit` for each stretch of a slice that is contiguous in the whole tensor. All is counted in elements. */
export function forEachRun(
  { starts, sizes }: Box,
  shape: readonly number[],
  visit: (inSlice: number, inTensor: number, length: number) => void,
): void {
  // A run spans the last axis that is cut, and all the axes after it.
  const cutAxis = sizes.findLastIndex((size, axis) => size !== shape[axis]);
  const count = countOf(sizes);
  const length = countOf(sizes.slice(Math.max(cutAxis, 0)));
  const innerStride = countOf(shape.slice(cutAxis + 1));
  // An axis of size 1 moves nothing, and a shape may have any number of them.
  const outerAxes = shape.flatMap((size, axis) => (axis < cutAxis && size > 1 ? [axis] : [])).reverse();
  for (let inSlice = 0; inSlice < count; inSlice += length) {
    let inTensor = cutAxis < 0 ? 0 : starts[cutAxis] * innerStride;
    let stride = innerStride * shape[cutAxis];
    let run = inSlice / length;
    for (const axis of outerAxes) {
      inTensor += (starts[axis] + (run % sizes[axis])) * stride;
      run = Math.floor(run / sizes[axis]);
      stride *= shape[axis];
    }
    visit(inSlice, inTensor, length);
  }
}

export function checkSliceTotal(boxes: readonly Box[], shape: readonly number[]): void {
  const held = boxes.reduce((sum, { sizes }) => sum + countOf(sizes), 0);
  if (held < countOf(shape)) throw malformed(`a slice is missing: the others hold ${held} of ${countOf(shape)} values`);
  if (held > countOf(shape)) throw malformed("its slices overlap");
}

/** Slices of the right total that leave no gap cannot overlap. */
export function checkNoGap(boxes: readonly Box[], shape: readonly number[]): void {
  const covered = new Uint8Array(countOf(shape));
  for (const box of boxes) forEachRun(box, shape, (_, start, length) => covered.fill(1, start, start + length));
  if (covered.includes(0)) throw malformed("its slices overlap, and leave a gap");
}
