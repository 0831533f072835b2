// Encoding by field table, under the same rules as the generated code.
import { writeList, writePacked } from "../wire/write-lists.js";
import type { Writer } from "../wire/writer.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isImplicitZero,
  lacksPresence,
  type Scalar,
  singularValue,
} from "./codec.js";
import { refuseField, writeClosed, writeFailed } from "./field-steps.js";
import { writeGroup } from "./groups.js";
import { keysToWrite, parseBigInt, parseKey, writeEntryFailed } from "./maps.js";
import { delimitedTag, hasIntegerKeys, scalars, valueTag } from "./scalars.js";
import { writeUnknown } from "./unknown.js";

export function writeValue(
  { child, box, scalar, closed, group, asText }: Field,
  w: Writer,
  tag: number,
  value: AnyMessage[string],
): void {
  if (child) {
    w.field = tag;
    const message = box ? box.wrap(value, child.make()) : value;
    if (group) writeGroup(w, tag, child, message);
    else child.write(w, tag, message);
  } else if (closed) writeClosed(w, tag, value, closed);
  else scalars[scalar as Scalar].write(w, tag, asText ? parseBigInt(value) : value);
}

export function writeKey(type: Scalar, w: Writer, key: string): void {
  scalars[type].write(
    w,
    valueTag(1, { scalar: type }),
    type === "string" ? key : type.endsWith("64") ? parseBigInt(key) : parseKey(key),
  );
}

function writeMap(field: Field, w: Writer, map: AnyMessage): void {
  const tag = delimitedTag(field.no);
  for (const key of keysToWrite(w, tag, map, hasIntegerKeys(field.key))) {
    try {
      const start = w.open(tag);
      writeKey(field.key as Scalar, w, key);
      writeValue(field, w, valueTag(2, field), map[key]);
      w.close(start);
    } catch (error) {
      throw writeEntryFailed(error, w, tag, key);
    }
  }
}

/** Whether a singular field goes on the wire. Refuses an unset `required` field, and a case that a oneof lacks. */
export function isWritten(codec: Codec, field: Field, w: Writer, message: AnyMessage): boolean {
  if (field.oneof !== undefined) {
    const chosen = message[field.oneof]?.case;
    if (chosen === field.local) return true;
    const valid = chosen === undefined || fieldsOf(codec).some((f) => f.oneof === field.oneof && f.local === chosen);
    if (!valid || !message[field.oneof]) refuseField(w, 0, `a case of the oneof ${field.oneof}`, chosen);
    return false;
  }
  const value = singularValue(field, message);
  if (lacksPresence(field)) return !isImplicitZero(field, value);
  if (value === undefined && field.required) {
    refuseField(w, valueTag(field.no, field), "a value in this required field", value);
  }
  return value !== undefined;
}

/** A codec's `write`. */
export function writeByTable(this: Codec, w: Writer, ownTag: number, message: AnyMessage): void {
  const start = w.open(ownTag);
  checkMessage(this, message);
  try {
    for (const field of fieldsOf(this)) {
      const tag = valueTag(field.no, field);
      const value = message[field.local];
      if (field.label === "map") {
        writeMap(field, w, value);
      } else if (field.label === "packed") {
        if (value?.length === 0) continue;
        writePacked(w, delimitedTag(field.no), value, (_, noTag, item) => writeValue(field, w, noTag, item));
      } else if (field.label === "list") {
        writeList(w, tag, value, (_, __, item) => writeValue(field, w, tag, item));
      } else if (isWritten(this, field, w, message)) {
        writeValue(field, w, tag, singularValue(field, message));
      }
    }
  } catch (error) {
    throw writeFailed(error, w, this, ownTag);
  }
  if (message.$unknown) writeUnknown(w, message.$unknown);
  w.close(start);
}
