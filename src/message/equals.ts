import { type AnyMessage, type Codec, checkMessage, type Field, fieldsOf, ownValue, type Value } from "./codec.js";
import { type UnknownValue, unknownValues } from "./unknown.js";

/** Compares two values of a field's type, or two lists of them. */
export function equalValues(field: Field, a: Value, b: Value): boolean {
  if (field.box) return field.box.equal(field, a, b);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) {
    if (field.scalar === "float") return typeof a === typeof b && Object.is(Math.fround(a), Math.fround(b));
    // biome-ignore lint/suspicious/noDoubleEquals: a 64-bit field may hold an exact number in place of a bigint
    return field.scalar === "double" ? Object.is(a, b) : a == b;
  }
  if (field.child && !Array.isArray(a)) return equals(field.child, a, b);
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!equalValues(field, a[i], b[i])) return false;
  return true;
}

function equalUnknown(a: UnknownValue, b: UnknownValue): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.length === b.length && a.every((item, i) => equalUnknown(item, b[i]));
}

/** Compares by value, unknown fields included. Any NaN equals any other, and 0 differs from −0. */
export function equals(codec: Codec, a: AnyMessage, b: AnyMessage): boolean {
  checkMessage(codec, a);
  checkMessage(codec, b);
  for (const field of fieldsOf(codec)) {
    // A oneof's first member stands for them all.
    if (field.oneof && !field.container) continue;
    if (!(field.container?.equal ?? equalValues)(field, ownValue(field, a), ownValue(field, b), codec)) return false;
  }
  return (!a.$unknown && !b.$unknown) || equalUnknown(unknownValues(a), unknownValues(b));
}
