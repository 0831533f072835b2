import { type AnyMessage, type Codec, checkMessage, type Field, fieldsOf, ownValue } from "./codec.js";
import { unknownValues } from "./unknown.js";

type Value = AnyMessage[string];

/** Compares what a field holds: a value, or a list, map or JSON object of them. */
function equalValues(field: Partial<Field>, a: Value, b: Value): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) {
    const { scalar } = field.box ? fieldsOf(field.child as Codec)[0] : field;
    if (scalar === "float" && typeof a === typeof b) return Object.is(Math.fround(a), Math.fround(b));
    // biome-ignore lint/suspicious/noDoubleEquals: a 64-bit field may hold an exact number in place of a bigint
    return scalar && scalar !== "double" ? a == b : Object.is(a, b);
  }
  if (Array.isArray(a) || Array.isArray(b) || ArrayBuffer.isView(a as object)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!equalValues(field, a[i], b[i])) return false;
    return true;
  }
  if (field.child && !field.box && a.$typeName === field.child.typeName) return equals(field.child, a, b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && equalValues(field, a[key], b[key]))
  );
}

/** Compares by value, unknown fields included. Any NaN equals any other, and 0 differs from −0. */
export function equals(codec: Codec, a: AnyMessage, b: AnyMessage): boolean {
  checkMessage(codec, a);
  checkMessage(codec, b);
  let oneof: string | undefined;
  let left: Value;
  let right: Value;
  for (const field of fieldsOf(codec)) {
    // Loading a property by a name that varies is the main cost, so a oneof's members share one load.
    if (!oneof || oneof !== field.oneof) {
      left = ownValue(field, a);
      right = ownValue(field, b);
      if (field.oneof && left.case !== right.case) return false;
    }
    oneof = field.oneof;
    if (
      oneof
        ? left.case === field.local && !equalValues(field, left.value, right.value)
        : !equalValues(field, left, right)
    )
      return false;
  }
  return (!a.$unknown && !b.$unknown) || equalValues({}, unknownValues(a), unknownValues(b));
}
