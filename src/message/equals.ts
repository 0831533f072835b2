import { type AnyMessage, type Codec, checkMessage, type Field, fieldsOf, isRecord, ownValue } from "./codec.js";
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
  if (field.child && !field.box && a.$typeName === field.child.typeName) return equals(field.child, a, b);
  if (!isRecord(a))
    return !isRecord(b) && a.length === b.length && a.every((item: Value, i: number) => equalValues(field, item, b[i]));
  const keys = Object.keys(a);
  return (
    isRecord(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && equalValues(field, a[key], b[key]))
  );
}

/** Compares by value, unknown fields included. Any NaN equals any other, and 0 differs from −0. */
export function equals(codec: Codec, a: AnyMessage, b: AnyMessage): boolean {
  checkMessage(codec, a);
  checkMessage(codec, b);
  for (const field of fieldsOf(codec)) {
    const left = ownValue(field, a);
    const right = ownValue(field, b);
    const isEqual = field.oneof
      ? left.case === right.case && (left.case !== field.local || equalValues(field, left.value, right.value))
      : equalValues(field, left, right);
    if (!isEqual) return false;
  }
  return (!a.$unknown && !b.$unknown) || equalValues({}, unknownValues(a), unknownValues(b));
}
