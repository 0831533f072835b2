// How `create`, `clone` and `equals` reach into a map or a oneof.
import { refuse } from "../wire/errors.js";
import { type Codec, type Container, type Field, fieldsOf, isRecord, setEntry, type Value } from "./codec.js";
import { equalValues } from "./equals.js";

/** Whether two objects have the same keys, with values that are `equal`. */
export function equalEntries(a: Value, b: Value, equal: (a: Value, b: Value) => boolean): boolean {
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}

export const mapContainer: Container = {
  convert(field, map, convertValue) {
    if (!isRecord(map)) return map;
    const converted = {};
    for (const key of Object.keys(map)) setEntry(converted, key, convertValue(field, map[key]));
    return converted;
  },
  equal: (field, a, b) => equalEntries(a, b, (left, right) => equalValues(field, left, right)),
};

function memberOf(codec: Codec, oneof: string | undefined, chosen: string | undefined): Field | undefined {
  for (const field of fieldsOf(codec)) if (field.local === chosen && field.oneof === oneof) return field;
  return undefined;
}

export const oneofContainer: Container = {
  check({ oneof }, choice, codec) {
    if (memberOf(codec, oneof, choice.case)) return;
    if (isRecord(choice) && Object.values(choice).every((part) => part === undefined)) return;
    const cases = fieldsOf(codec).flatMap((field) => (field.oneof === oneof ? field.local : []));
    refuse(`{ case, value } in ${codec.typeName}.${oneof}, with a case of ${cases.join(", ")}`, choice.case ?? choice);
  },
  convert({ oneof }, choice, convertValue, codec) {
    const member = memberOf(codec, oneof, choice.case);
    if (member) return { case: choice.case, value: convertValue(member, choice.value) };
    return choice.case ? choice : { case: undefined };
  },
  equal({ oneof }, a, b, codec) {
    const member = memberOf(codec, oneof, a.case);
    return a.case === b.case && (!member || equalValues(member, a.value, b.value));
  },
};
