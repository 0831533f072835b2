// Reads one tensor of a checkpoint. All that the index claims is checked before anything is allocated.
import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import type { BundleEntryProto } from "../gen/tensorflow/core/protobuf/tensor_bundle_decode.js";
import { dtypeName, type Layout, layouts, type Tensor } from "../tensor/dtypes.js";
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
import { compareText } from "../text/compare.js";
import type { BundleIndex } from "./bundle-index.js";
import type { DataFiles } from "./data-files.js";
import { type Box, boxOf, checkNoGap, checkSliceTotal, forEachRun, sliceKey } from "./slices.js";
import { type Piece, readNumbers, readOpaque, readStrings } from "./verify.js";

type Bytes = Uint8Array<ArrayBuffer>;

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

/** A string takes at least the byte of its length. */
function checkStoredSize(dtype: DataType, { size, count, sizes }: Piece & Box): void {
  const layout = layouts[dtype];
  const fits = layout ? size === count * widthOf(layout) : dtype !== DataType.DT_STRING || size >= count;
  if (!fits)
    throw malformed(`the index gives it ${size} bytes, which do not fit ${dtypeName(dtype)} of shape [${sizes}]`);
}

/** Slices that shared their bytes could make a huge tensor of a small file. */
function checkApart(pieces: Piece[]): void {
  const inOrder = pieces
    .filter(({ size }) => size > 0)
    .sort((a, b) => compareText(a.file, b.file) || a.offset - b.offset);
  for (let i = 1; i < inOrder.length; i++) {
    const { file, offset, size } = inOrder[i - 1];
    if (inOrder[i].file === file && inOrder[i].offset < offset + size) {
      throw malformed(`the index gives two of its slices the same bytes, at the offset ${inOrder[i].offset}`);
    }
  }
}

function storedBytes(pieces: Piece[]): number {
  return pieces.reduce((sum, { size }) => sum + size, 0);
}

/** `memoryFor` gives the memory that the result will take. */
async function plan(request: TensorRequest, memoryFor: (pieces: Piece[], count: number) => number): Promise<Plan> {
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
  checkApart(pieces);
  checkTensorBytes(dtype, shape, memoryFor(pieces, countOf(shape)), maxBytes);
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

async function joinNumbers({ shape, pieces }: Plan, layout: Layout, signal: AbortSignal | undefined): Promise<Bytes> {
  const itemSize = layout.stored.BYTES_PER_ELEMENT;
  if (pieces.length === 1) return readNumbers(pieces[0], itemSize);
  const width = widthOf(layout);
  const whole = new Uint8Array(countOf(shape) * width);
  for (const piece of pieces) {
    signal?.throwIfAborted();
    const bytes = await readNumbers(piece, itemSize);
    forEachRun(piece, shape, (from, to, length) => {
      whole.set(bytes.subarray(from * width, (from + length) * width), to * width);
    });
  }
  return whole;
}

async function joinOpaque({ pieces }: Plan, dtype: DataType, signal: AbortSignal | undefined): Promise<Bytes> {
  const whole = new Uint8Array(storedBytes(pieces));
  let end = 0;
  for (const piece of pieces) {
    signal?.throwIfAborted();
    whole.set(await readOpaque(piece, dtype), end);
    end += piece.size;
  }
  return whole;
}

export async function readTensorBytes(request: TensorRequest): Promise<Bytes> {
  const { entry, signal } = request;
  const layout = layouts[entry.dtype];
  const planned = await plan(request, storedBytes);
  return layout ? joinNumbers(planned, layout, signal) : joinOpaque(planned, entry.dtype, signal);
}

export async function readTensor(request: TensorRequest): Promise<Tensor> {
  const { dtype } = request.entry;
  if (!hasArrayValue(dtype)) throw malformed(whyNoArray(dtype));
  const layout = layouts[dtype];
  const planned = await plan(request, (pieces, count) =>
    layout ? count * expandedWidthOf(layout) : storedBytes(pieces) + count * STRING_OVERHEAD,
  );
  const data = layout
    ? expand(dtype, layout, numbersOver(await joinNumbers(planned, layout, request.signal), layout))
    : await joinStrings(planned, request.signal);
  return { dtype, shape: planned.shape, data } as Tensor;
}
