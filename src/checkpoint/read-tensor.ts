// Reads one tensor of a checkpoint. All that the index claims is checked before anything is allocated.
import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import type { BundleEntryProto } from "../gen/tensorflow/core/protobuf/tensor_bundle_decode.js";
import { dtypeName, layouts, type Tensor } from "../tensor/dtypes.js";
import {
  checkTensorBytes,
  countOf,
  expand,
  expandedWidthOf,
  hasArrayValue,
  knownShape,
  malformed,
  numbersOver,
  STRING_OVERHEAD,
  whyNoArray,
  widthOf,
} from "../tensor/stored.js";
import type { BundleIndex } from "./bundle-index.js";
import type { DataFiles } from "./data-files.js";
import { type Box, boxOf, checkNoGap, checkSliceTotal, forEachRun, sliceKey } from "./slices.js";
import { type Piece, readNumbers, readStrings, readVariants } from "./verify.js";

export interface TensorRequest {
  readonly index: BundleIndex;
  readonly dataFiles: DataFiles;
  readonly key: string;
  readonly entry: BundleEntryProto;
  readonly maxBytes: number;
  readonly signal: AbortSignal | undefined;
}

/** A tensor that is not partitioned has one piece, whose box is all of it. */
interface Plan {
  readonly shape: number[];
  readonly pieces: (Piece & Box)[];
}

function storedParts({ index, key, entry }: TensorRequest, shape: number[]): { entry: BundleEntryProto; box: Box }[] {
  if (entry.slices.length === 0) return [{ entry, box: { starts: shape.map(() => 0), sizes: shape } }];
  return entry.slices.map((slice) => {
    const box = boxOf(slice, shape);
    const stored = index.slices.get(sliceKey(key, slice));
    if (!stored) throw malformed(`its slice at [${box.starts}] is missing from the index`);
    if (stored.dtype !== entry.dtype || `${knownShape(stored.shape)}` !== `${box.sizes}`) {
      throw malformed(`its slice at [${box.starts}] is stored with another dtype or shape`);
    }
    return { entry: stored, box };
  });
}

/** A string or a variant takes at least the byte of its length. */
function checkStoredSize(dtype: DataType, { size, count, sizes }: Piece & Box): void {
  const layout = layouts[dtype];
  const fits = layout ? size === count * widthOf(layout) : dtype !== DataType.DT_STRING || size >= count;
  if (!fits)
    throw malformed(`the index gives it ${size} bytes, which do not fit ${dtypeName(dtype)} of shape [${sizes}]`);
}

function memoryFor(dtype: DataType, count: number, pieces: Piece[]): number {
  const layout = layouts[dtype];
  if (layout) return count * expandedWidthOf(layout);
  return pieces.reduce((sum, { size }) => sum + size, dtype === DataType.DT_STRING ? count * STRING_OVERHEAD : 0);
}

async function plan(request: TensorRequest): Promise<Plan> {
  const { index, dataFiles, maxBytes } = request;
  const { dtype } = request.entry;
  const shape = knownShape(request.entry.shape);
  const pieces: Plan["pieces"] = [];
  for (const { entry, box } of storedParts(request, shape)) {
    const extent = await dataFiles.extentOf(entry);
    const piece = {
      ...extent,
      ...box,
      count: countOf(box.sizes),
      checksum: entry.crc32c,
      isBigEndian: index.isBigEndian,
    };
    checkStoredSize(dtype, piece);
    pieces.push(piece);
  }
  checkSliceTotal(pieces, shape);
  checkTensorBytes(dtype, shape, memoryFor(dtype, countOf(shape), pieces), maxBytes);
  if (pieces.length > 1) checkNoGap(pieces, shape);
  return { shape, pieces };
}

async function joinStrings({ shape, pieces }: Plan, signal: AbortSignal | undefined): Promise<Uint8Array[]> {
  if (pieces.length === 1) return readStrings(pieces[0]);
  const whole = new Array<Uint8Array>(countOf(shape));
  for (const piece of pieces) {
    signal?.throwIfAborted();
    const strings = await readStrings(piece);
    forEachRun(piece, shape, (from, to, length) => {
      for (let i = 0; i < length; i++) whole[to + i] = strings[from + i];
    });
  }
  return whole;
}

export async function readTensorBytes(request: TensorRequest): Promise<Uint8Array<ArrayBuffer>> {
  const { dtype } = request.entry;
  const layout = layouts[dtype];
  const { shape, pieces } = await plan(request);
  if (!layout) {
    if (pieces.length > 1) throw malformed(`the slices of a ${dtypeName(dtype)} tensor cannot be joined`);
    return dtype === DataType.DT_VARIANT ? readVariants(pieces[0]) : readNumbers(pieces[0], 1);
  }
  const itemSize = layout.stored.BYTES_PER_ELEMENT;
  if (pieces.length === 1) return readNumbers(pieces[0], itemSize);
  const width = widthOf(layout);
  const whole = new Uint8Array(countOf(shape) * width);
  for (const piece of pieces) {
    request.signal?.throwIfAborted();
    const bytes = await readNumbers(piece, itemSize);
    forEachRun(piece, shape, (from, to, length) => {
      whole.set(bytes.subarray(from * width, (from + length) * width), to * width);
    });
  }
  return whole;
}

export async function readTensor(request: TensorRequest): Promise<Tensor> {
  const { dtype } = request.entry;
  if (!hasArrayValue(dtype)) throw malformed(whyNoArray(dtype));
  const layout = layouts[dtype];
  const data = layout
    ? expand(dtype, layout, numbersOver(await readTensorBytes(request), layout))
    : await joinStrings(await plan(request), request.signal);
  return { dtype, shape: knownShape(request.entry.shape), data } as Tensor;
}
