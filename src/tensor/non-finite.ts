import { layouts, type Tensor } from "./dtypes.js";

/** The two kinds of value that `summarizeTensor` counts, by the names of their counts. */
export type NonFinite = "nan" | "inf";

/** The place of the first element that `summarizeTensor` counts as this kind, or -1. */
export function indexOfNonFinite({ dtype, data }: Tensor, kind: NonFinite): number {
  if (typeof data[0] !== "number") return -1;
  const numbers = data as ArrayLike<number>;
  const parts = layouts[dtype]?.parts ?? 1;
  for (let at = 0; at < numbers.length; at += parts) {
    // For a real number, these are the same one.
    const real = numbers[at];
    const imaginary = numbers[at + parts - 1];
    if (Number.isFinite(real) && Number.isFinite(imaginary)) continue;
    const found = Number.isNaN(real) || Number.isNaN(imaginary) ? "nan" : "inf";
    if (found === kind) return at / parts;
  }
  return -1;
}
