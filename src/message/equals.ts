import { equalBytes } from "../wire/bytes.js";
import { type AnyMessage, type Codec, checkMessage, type Field, fieldsOf, singularValue } from "./codec.js";
import { unknownValues } from "./unknown.js";

type Value = AnyMessage[string];

function equalValues({ child, box, scalar }: Field, a: Value, b: Value): boolean {
  if (scalar === "float") return Object.is(Math.fround(a), Math.fround(b));
  if (scalar === "double") return Object.is(a, b);
  if (a === b) return true;
  if (child) return box ? equals(child, box.wrap(a, child.make()), box.wrap(b, child.make())) : equals(child, a, b);
  if (scalar === "bytes") return equalBytes(a, b);
  // A 64-bit field may hold an exact number or decimal text in place of a bigint.
  return typeof a !== typeof b && `${a}` === `${b}`;
}

function equalFields(field: Field, a: AnyMessage, b: AnyMessage): boolean {
  const { label, local } = field;
  if (label === "list" || label === "packed") {
    const left = a[local];
    const right = b[local];
    if (left.length !== right.length) return false;
    for (let i = 0; i < left.length; i++) if (!equalValues(field, left[i], right[i])) return false;
    return true;
  }
  if (label === "map") {
    const left = a[local];
    const right = b[local];
    const keys = Object.keys(left);
    return (
      keys.length === Object.keys(right).length &&
      keys.every((key) => Object.hasOwn(right, key) && equalValues(field, left[key], right[key]))
    );
  }
  const left = singularValue(field, a);
  const right = singularValue(field, b);
  return left === undefined || right === undefined ? left === right : equalValues(field, left, right);
}

/** Compares by value, unknown fields included. Any NaN equals any other, and 0 differs from −0. */
export function equals(codec: Codec, a: AnyMessage, b: AnyMessage): boolean {
  checkMessage(codec, a);
  checkMessage(codec, b);
  for (const field of fieldsOf(codec)) if (!equalFields(field, a, b)) return false;
  if (!a.$unknown && !b.$unknown) return true;
  const left = unknownValues(a.$unknown);
  const right: Value[] = unknownValues(b.$unknown);
  return (
    left.length === right.length &&
    left.every((value, i) => (typeof value === "number" ? value === right[i] : equalBytes(value, right[i])))
  );
}
