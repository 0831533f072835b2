import { describe } from "../wire/errors.js";

function rangeOf(values: ArrayLike<number>): [min: number, max: number] {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] !== "number")
      throw new RangeError(`a histogram takes numbers, got ${describe(values[i])} at index ${i}`);
    min = Math.min(min, values[i]);
    max = Math.max(max, values[i]);
  }
  return [min, max];
}

/**
 * Rows of left edge, right edge and count, as `tf.summary.histogram` makes them. As there, a NaN or an infinity
 * spreads to the edges, and a value whose bucket is then NaN is not counted.
 */
export function bucketRows(values: ArrayLike<number>, count: number): Float64Array {
  if (!Number.isInteger(count) || count < 1) throw new RangeError(`buckets must be 1 or more, got ${describe(count)}`);
  if (typeof values !== "object" || typeof values?.length !== "number")
    throw new TypeError(`expected an array of numbers, got ${describe(values)}`);
  const rows = new Float64Array(3 * count);
  if (values.length === 0) return rows;
  const [min, max] = rangeOf(values);
  const width = (max - min) / count;
  for (let i = 0; i < count; i++) {
    rows[3 * i] = i === 0 ? min : min + i * width;
    rows[3 * i + 1] = i === count - 1 ? max : min + (i + 1) * width;
  }
  for (let i = 0; i < values.length; i++) {
    const bucket = width === 0 ? count - 1 : Math.min(Math.floor((values[i] - min) / width), count - 1);
    if (!Number.isNaN(bucket)) rows[3 * bucket + 2]++;
  }
  return rows;
}
