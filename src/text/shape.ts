/** `[?, 28, 28]`. A negative size is unknown, and so is the rank of `null`. */
export function shapeText(shape: readonly number[] | null): string {
  return shape ? `[${shape.map((size) => (size < 0 ? "?" : size)).join(", ")}]` : "unknown rank";
}
