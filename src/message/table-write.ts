// Encoding by field table, under the same rules as the generated code.
import { writeList, writePacked } from "../wire/write-lists.js";
import { writeString } from "../wire/write-scalars.js";
import type { Writer } from "../wire/writer.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  type FieldTable,
  fieldRuns,
  fieldsOf,
  isImplicitZero,
  isList,
  isValidChoice,
  lacksPresence,
  type Scalar,
  singularValue,
  type Value,
} from "./codec.js";
import { writeEntryFailed, writeFailed } from "./field-path.js";
import { refuseField, writeClosed } from "./field-steps.js";
import { writeGroup } from "./groups.js";
import { keysToWrite, keyValue, parseBigInt } from "./maps.js";
import { bulkCoding, delimitedTag, hasIntegerKeys, scalars, valueTag, zeroOf } from "./scalars.js";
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

export function writeKey(type: Scalar, w: Writer, key: string): void {
  if (type === "string") writeString(w, delimitedTag(1), key);
  else scalars[type].write(w, valueTag(1, { scalar: type }), keyValue(type, key));
}

/** Refuses a case that the oneof lacks. */
function checkCase(table: FieldTable, oneof: string, w: Writer, choice: Value): void {
  if (!isValidChoice(table, oneof, choice)) refuseField(w, 0, `a case of the oneof ${oneof}`, choice?.case);
}

/** Whether a singular field goes on the wire. Refuses an unset `required` field, and a case that a oneof lacks. */
export function isWritten(table: FieldTable, field: Field, w: Writer, message: AnyMessage): boolean {
  if (field.oneof !== undefined) {
    if (message[field.oneof]?.case === field.local) return true;
    // A oneof's first member stands for them all.
    if (field.container) checkCase(table, field.oneof, w, message[field.oneof]);
    return false;
  }
  const value = singularValue(field, message);
  if (lacksPresence(field)) return !isImplicitZero(field, value);
  if (value === undefined && field.required) {
    refuseField(w, valueTag(field.no, field), "a value in this required field", value);
  }
  return value !== undefined;
}

type ValueWriter = (w: Writer, tag: number, value: Value) => void;

/** Writes one field of a message. All that depends only on the field is settled when this is made. */
type FieldWriter = (w: Writer, message: AnyMessage) => void;

function valueWriter(field: Field): ValueWriter {
  if (field.box || field.group || field.closed || field.asText)
    return (w, tag, value) => writeValue(field, w, tag, value);
  return field.child ? field.child.write : scalars[field.scalar].write;
}

function mapWriter(field: Field, keyType: Scalar): FieldWriter {
  const { local } = field;
  const tag = delimitedTag(field.no);
  const entryValueTag = valueTag(2, field);
  const write = valueWriter(field);
  const integerKeys = hasIntegerKeys(keyType);
  return (w, message) => {
    const map = message[local];
    for (const key of keysToWrite(w, tag, map, integerKeys)) {
      try {
        const start = w.open(tag);
        writeKey(keyType, w, key);
        write(w, entryValueTag, map[key]);
        w.close(start);
      } catch (error) {
        throw writeEntryFailed(error, w, tag, key);
      }
    }
  };
}

function listWriter(field: Field): FieldWriter {
  const { local } = field;
  const isPacked = field.label === "packed";
  const tag = isPacked ? delimitedTag(field.no) : valueTag(field.no, field);
  const writeItems = isPacked ? (bulkCoding(field)?.write ?? writePacked) : writeList;
  const writeItem = valueWriter(field);
  return (w, message) => {
    const list = message[local];
    if (list?.length !== 0) writeItems(w, tag, list, writeItem);
  };
}

/** Writes neighbouring members of a oneof. Other fields may lie between them and the rest. */
function casesWriter(table: FieldTable, oneof: string, run: Field[]): FieldWriter {
  const cases = new Map(
    run.map((field) => [field.local, { tag: valueTag(field.no, field), write: valueWriter(field) }]),
  );
  return (w, message) => {
    const choice = message[oneof];
    const member = cases.get(choice?.case);
    if (member) member.write(w, member.tag, choice.value);
    else checkCase(table, oneof, w, choice);
  };
}

function singularWriter(table: FieldTable, field: Field): FieldWriter {
  const { local, scalar } = field;
  const tag = valueTag(field.no, field);
  const write = valueWriter(field);
  if (field.label || field.required || field.asText || scalar === "bytes") {
    return (w, message) => {
      if (isWritten(table, field, w, message)) write(w, tag, message[local]);
    };
  }
  const unset = scalar && zeroOf(scalar);
  const isFloat = scalar === "float" || scalar === "double";
  return (w, message) => {
    const value = message[local];
    if (value !== unset || (isFloat && Object.is(value, -0))) write(w, tag, value);
  };
}

function fieldWriters(table: FieldTable): FieldWriter[] {
  return fieldRuns(fieldsOf(table)).map((run) => {
    const [field] = run;
    if (field.oneof) return casesWriter(table, field.oneof, run);
    if (field.key) return mapWriter(field, field.key);
    return isList(field) ? listWriter(field) : singularWriter(table, field);
  });
}

/** A codec's `write`. */
export function tableWriter(table: FieldTable & Pick<Codec, "typeName">): Codec["write"] {
  let writers: FieldWriter[] | undefined;
  return (w, ownTag, message) => {
    const start = w.open(ownTag);
    checkMessage(table, message);
    writers ??= fieldWriters(table);
    try {
      for (const write of writers) write(w, message);
    } catch (error) {
      throw writeFailed(error, w, table.places, ownTag);
    }
    if (message.$unknown) writeUnknown(w, message.$unknown);
    w.close(start);
  };
}
