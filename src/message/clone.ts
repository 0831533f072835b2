import { copyBytes, isBytes } from "../wire/bytes.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isList,
  ownValue,
  type Value,
} from "./codec.js";

function cloneValue({ child, box }: Field, value: Value): unknown {
  if (typeof value !== "object") return value;
  if (child && !box) return clone(child, value);
  return isBytes(value) ? copyBytes(value) : structuredClone(value);
}

/** A function of its own, because a closure in `clone` would cost an allocation for every field. */
function cloneItems(field: Field, list: unknown[]): unknown[] {
  return list.map((item) => cloneValue(field, item));
}

/** A deep copy that shares no memory with the original. */
export function clone(codec: Codec, message: AnyMessage): AnyMessage {
  checkMessage(codec, message);
  const copy = codec.make();
  for (const field of fieldsOf(codec)) {
    const { container, local, oneof } = field;
    // A oneof's first member stands for them all.
    if (oneof && !container) continue;
    const value = ownValue(field, message);
    if (value === undefined || value === null) continue;
    if (container) copy[oneof ?? local] = container.convert(field, value, cloneValue, codec);
    else if (!isList(field) || !Array.isArray(value)) copy[local] = cloneValue(field, value);
    else if (value.length > 0) copy[local] = cloneItems(field, value);
  }
  if (message.$unknown) copy.$unknown = message.$unknown.map((field) => ({ ...field, data: copyBytes(field.data) }));
  return copy;
}
