import { layouts, type Tensor } from "./dtypes.js";

/** What `summarizeTensor` finds. Strings and complex numbers have no `min`, `max` or `mean`. */
export interface TensorStatistics {
  /** The least finite value, if there is one. It is a `bigint` for a 64-bit integer. */
  min: number | bigint | undefined;
  /** The greatest finite value, if there is one. */
  max: number | bigint | undefined;
  /** The mean of the finite values, if there are any. */
  mean: number | undefined;
  /** How many elements are NaN. */
  nan: number;
  /** How many elements are infinite, of either sign. */
  inf: number;
}

function unordered(nan: number, inf: number): TensorStatistics {
  return { min: undefined, max: undefined, mean: undefined, nan, inf };
}

/** For doubles whose sum overflows, though their mean cannot. */
function scaledMean(values: ArrayLike<number>, finite: number): number {
  let mean = 0;
  for (let i = 0; i < values.length; i++) if (Number.isFinite(values[i])) mean += values[i] / finite;
  return mean;
}

function summarizeReal(values: ArrayLike<number>): TensorStatistics {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  let sum = 0;
  let nan = 0;
  let inf = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isFinite(value)) {
      if (value < min) min = value;
      if (value > max) max = value;
      sum += value;
    } else if (Number.isNaN(value)) nan++;
    else inf++;
  }
  const finite = values.length - nan - inf;
  if (finite === 0) return unordered(nan, inf);
  return { min, max, mean: Number.isFinite(sum) ? sum / finite : scaledMean(values, finite), nan, inf };
}

function summarizeBigints(values: BigInt64Array | BigUint64Array): TensorStatistics {
  let [min] = values;
  let max = min;
  let sum = 0n;
  for (const value of values) {
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value;
  }
  return { min, max, mean: Number(sum) / values.length, nan: 0, inf: 0 };
}

/** An element with a NaN in either part counts as NaN, and not also as infinite. */
function summarizeComplex(parts: ArrayLike<number>): TensorStatistics {
  let nan = 0;
  let inf = 0;
  for (let i = 0; i < parts.length; i += 2) {
    if (Number.isNaN(parts[i]) || Number.isNaN(parts[i + 1])) nan++;
    else if (!Number.isFinite(parts[i]) || !Number.isFinite(parts[i + 1])) inf++;
  }
  return unordered(nan, inf);
}

/** The range and mean of a tensor's finite values, and how many of its values are not finite. */
export function summarizeTensor({ dtype, data }: Tensor): TensorStatistics {
  const layout = layouts[dtype];
  if (!layout || data.length === 0) return unordered(0, 0);
  if (typeof data[0] === "bigint") return summarizeBigints(data as BigInt64Array);
  return layout.parts === 2 ? summarizeComplex(data as Float32Array) : summarizeReal(data as Float32Array);
}
