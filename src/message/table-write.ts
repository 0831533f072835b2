// Encoding by field table, under the same rules as the generated code.
import { writeList, writePacked } from "../wire/write-lists.js";
import type { Writer } from "../wire/writer.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  type FieldTable,
  fieldsOf,
  isImplicitZero,
  lacksPresence,
  type Scalar,
  singularValue,
  type Value,
} from "./codec.js";
import { writeEntryFailed, writeFailed } from "./field-path.js";
import { refuseField, writeClosed } from "./field-steps.js";
import { writeGroup } from "./groups.js";
import { keysToWrite, parseBigInt, parseKey } from "./maps.js";
import { bulkCoding, delimitedTag, hasIntegerKeys, scalars, valueTag } from "./scalars.js";
import { writeUnknown } from "./unknown.js";

export function writeValue(
  { child, box, scalar, closed, group, asText }: Field,
  w: Writer,
  tag: number,
  value: Value,
): void {
  if (child) {
    w.field = tag;
    const message = box ? box.wrap(value, child.make()) : value;
    if (group) writeGroup(w, tag, child, message);
    else child.write(w, tag, message);
  } else if (closed) writeClosed(w, tag, value, closed);
  else scalars[scalar].write(w, tag, asText ? parseBigInt(value) : value);
}

/** The value that a map's property name stands for. */
function keyValue(type: Scalar, key: string): unknown {
  if (type === "string") return key;
  return type.endsWith("64") ? parseBigInt(key) : parseKey(key);
}

export function writeKey(type: Scalar, w: Writer, key: string): void {
  scalars[type].write(w, valueTag(1, { scalar: type }), keyValue(type, key));
}

function writeRun(field: Field, w: Writer, list: unknown[]): void {
  if (list?.length === 0) return;
  const tag = delimitedTag(field.no);
  const bulk = bulkCoding(field);
  if (bulk) bulk.write(w, tag, list);
  else writePacked(w, tag, list, (_, itemTag, item) => writeValue(field, w, itemTag, item));
}

function writeMap(field: Field, keyType: Scalar, w: Writer, map: AnyMessage): void {
  const tag = delimitedTag(field.no);
  for (const key of keysToWrite(w, tag, map, hasIntegerKeys(keyType))) {
    try {
      const start = w.open(tag);
      writeKey(keyType, w, key);
      writeValue(field, w, valueTag(2, field), map[key]);
      w.close(start);
    } catch (error) {
      throw writeEntryFailed(error, w, tag, key);
    }
  }
}

/** Whether a singular field goes on the wire. Refuses an unset `required` field, and a case that a oneof lacks. */
export function isWritten(table: FieldTable, field: Field, w: Writer, message: AnyMessage): boolean {
  if (field.oneof !== undefined) {
    const chosen = message[field.oneof]?.case;
    if (chosen === field.local) return true;
    const valid = chosen === undefined || fieldsOf(table).some((f) => f.oneof === field.oneof && f.local === chosen);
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

function writeField(table: FieldTable, field: Field, w: Writer, message: AnyMessage): void {
  const tag = valueTag(field.no, field);
  const value = message[field.local];
  if (field.key) writeMap(field, field.key, w, value);
  else if (field.label === "packed") writeRun(field, w, value);
  else if (field.label === "list") writeList(w, tag, value, (_, itemTag, item) => writeValue(field, w, itemTag, item));
  else if (isWritten(table, field, w, message)) writeValue(field, w, tag, singularValue(field, message));
}

/** A codec's `write`. */
export function tableWriter(table: FieldTable & Pick<Codec, "typeName">): Codec["write"] {
  return (w, ownTag, message) => {
    const start = w.open(ownTag);
    checkMessage(table, message);
    try {
      for (const field of fieldsOf(table)) writeField(table, field, w, message);
    } catch (error) {
      throw writeFailed(error, w, table.places, ownTag);
    }
    if (message.$unknown) writeUnknown(w, message.$unknown);
    w.close(start);
  };
}
