import { asBytes, copyBytes, NO_BYTES } from "../wire/bytes.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  setEntry,
  setSingular,
  singularValue,
} from "./codec.js";

function cloneValue({ child, box, scalar }: Field, value: AnyMessage[string]): unknown {
  if (child) return box ? box.unwrap(clone(child, box.wrap(value, child.make()))) : clone(child, value);
  if (scalar !== "bytes") return value;
  return value.length === 0 ? NO_BYTES : copyBytes(asBytes(value));
}

/** A deep copy that shares no memory with the original. */
export function clone(codec: Codec, message: AnyMessage): AnyMessage {
  checkMessage(codec, message);
  const copy = codec.make();
  for (const field of fieldsOf(codec)) {
    const { label, local } = field;
    if (label === "list" || label === "packed") {
      const items: unknown[] = message[local];
      if (items.length > 0) copy[local] = items.map((item) => cloneValue(field, item));
    } else if (label === "map") {
      const map = message[local];
      for (const key of Object.keys(map)) setEntry(copy[local], key, cloneValue(field, map[key]));
    } else {
      const value = singularValue(field, message);
      if (value !== undefined) setSingular(field, copy, cloneValue(field, value));
    }
  }
  if (message.$unknown?.length)
    copy.$unknown = message.$unknown.map((field) => ({ ...field, data: copyBytes(field.data) }));
  return copy;
}
