import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_decode.js";
import { TensorDebugMode } from "../gen/tensorflow/core/protobuf/debug_event_decode.js";
import { dtypeName, layouts } from "../tensor/dtypes.js";
import { fromTensorProto, type TensorOptions } from "../tensor/from-proto.js";
import { shapeText } from "../text/shape.js";
import { DecodeError, NO_OFFSET } from "../wire/errors.js";

/** What the dump's mode holds of a tensor. A fact that it does not hold is left out. */
export interface TensorFacts {
  /** Whether any element is NaN or infinite. Null if the mode cannot tell. */
  nonFinite: boolean | null;
  dtype?: string;
  rank?: number;
  /** `SHAPE` mode holds only the last six dimensions; those before them are -1. */
  shape?: number[];
  /** How many elements there are. The facts below count those of each sort. */
  size?: number;
  negativeInfinity?: number;
  positiveInfinity?: number;
  nan?: number;
  negative?: number;
  zero?: number;
  positive?: number;
}

const SHAPE_SLOTS = 6;
/** TensorFlow's own limit. */
const MAX_RANK = 254;

/** How many numbers each summarising mode stores. */
const SLOTS: Partial<Record<number, number>> = /*@__PURE__*/ (() => ({
  [TensorDebugMode.CURT_HEALTH]: 2,
  [TensorDebugMode.CONCISE_HEALTH]: 5,
  [TensorDebugMode.FULL_HEALTH]: 11,
  [TensorDebugMode.SHAPE]: 4 + SHAPE_SLOTS,
}))();

export function modeName(mode: number): string {
  return Object.entries(TensorDebugMode).find(([, number]) => number === mode)?.[0] ?? `TensorDebugMode(${mode})`;
}

/** The dtype, and the shape or else the size, as far as they are known. */
export function dtypeAndExtent({ dtype, shape, size }: TensorFacts): string {
  return [dtype, shape ? shapeText(shape) : size !== undefined && `size ${size}`].filter(Boolean).join(" ");
}

function counted(size: number, [negativeInfinity, positiveInfinity, nan]: number[]): TensorFacts {
  return { nonFinite: negativeInfinity + positiveInfinity + nan > 0, size, negativeInfinity, positiveInfinity, nan };
}

function measure(proto: TensorProto, options: TensorOptions | undefined): TensorFacts {
  const dtype = dtypeName(proto.dtype);
  const layout = layouts[proto.dtype];
  const shape = proto.tensorShape?.dim.map(({ size }) => Number(size)) ?? [];
  const size = shape.reduce((product, length) => product * length, 1);
  const counts = [0, 0, 0];
  if (layout && !layout.range) {
    for (const value of fromTensorProto(proto, options).data as Float32Array) {
      if (value === Number.NEGATIVE_INFINITY) counts[0]++;
      else if (value === Number.POSITIVE_INFINITY) counts[1]++;
      else if (Number.isNaN(value)) counts[2]++;
    }
  }
  return { ...counted(size, counts), dtype, rank: shape.length, shape };
}

export function factsOf(mode: number, proto: TensorProto | undefined, options: TensorOptions | undefined): TensorFacts {
  // An output that was not summarised is stored as an empty message.
  if (!proto?.dtype) return { nonFinite: null };
  if (mode === TensorDebugMode.FULL_TENSOR) return measure(proto, options);
  if (SLOTS[mode] === undefined) return { nonFinite: null };
  // Slot 0 is the tensor's id.
  const slots = Array.from(fromTensorProto(proto, { maxTensorBytes: 1024 }).data as Float64Array, Number);
  if (slots.length !== SLOTS[mode]) {
    throw new DecodeError(
      "malformed",
      NO_OFFSET,
      `a ${modeName(mode)} summary has ${slots.length} numbers, not ${SLOTS[mode]}`,
    );
  }
  if (mode === TensorDebugMode.CURT_HEALTH) return { nonFinite: slots[1] !== 0 };
  if (mode === TensorDebugMode.CONCISE_HEALTH) return counted(slots[1], slots.slice(2));
  if (mode === TensorDebugMode.FULL_HEALTH) {
    const [negative, zero, positive] = slots.slice(8);
    return {
      ...counted(slots[4], slots.slice(5)),
      negative,
      zero,
      positive,
      dtype: dtypeName(slots[2]),
      rank: slots[3],
    };
  }
  const [, dtype, rank, size, ...sizes] = slots;
  const lost = Math.max(rank - SHAPE_SLOTS, 0);
  const shape = Array.from({ length: Math.min(rank, MAX_RANK) }, (_, axis) => sizes[axis - lost] ?? -1);
  return { nonFinite: null, dtype: dtypeName(dtype), rank, shape, size };
}
