// Decoding by field table, under the same rules as the generated code.
import { entryCost, messageCost } from "../wire/decoded-size.js";
import { append, readPacked } from "../wire/read-lists.js";
import type { Reader } from "../wire/reader.js";
import { boxOrEmpty } from "./boxes.js";
import {
  type AnyMessage,
  type Codec,
  type Field,
  type FieldTable,
  fieldsOf,
  isList,
  type Scalar,
  setEntry,
  setSingular,
  singularValue,
  type Value,
} from "./codec.js";
import { fieldFailed, readEntryFailed } from "./field-path.js";
import { readClosed, readPackedClosed } from "./field-steps.js";
import { readGroup } from "./groups.js";
import { skipInEntry } from "./maps.js";
import { bulkCoding, delimitedTag, fixedSize, isPackable, scalars, valueTag, zeroOf } from "./scalars.js";
import { keepUnknown, readUnknown } from "./unknown.js";

type FieldReader = (r: Reader, message: AnyMessage, tag: number) => void;

/** Reads one value of a field's type. A child message is merged into `present`. */
type ValueReader = (r: Reader, present?: Value) => Value;

/** All that depends only on the field is settled here, once. */
function valueReader(field: Field): ValueReader {
  const { child, box, scalar, asText, group } = field;
  if (!child) {
    const { read } = scalars[scalar];
    return asText ? (r) => String(read(r)) : read;
  }
  const tag = valueTag(field.no, field);
  const read: ValueReader = group ? (r, present) => readGroup(r, tag, child.read, present) : child.read;
  return box ? (r, present) => box.unwrap(read(r, boxOrEmpty(box, present, child.make()))) : read;
}

function zeroValue({ child, box, scalar, closed }: Field, r: Reader): unknown {
  if (child) return box ? box.unwrap(child.make()) : child.read(r, undefined, 0);
  return closed ? closed[0] : zeroOf(scalar);
}

function entryReader(field: Field, keyType: Scalar): FieldReader {
  const keyCoding = scalars[keyType];
  const zeroKey = zeroOf(keyType);
  const keyTag = valueTag(1, { scalar: keyType });
  const entryValueTag = valueTag(2, field);
  const readValue = valueReader(field);
  const cost = entryCost(field);
  return (r, message, tag) => {
    const start = r.pos;
    const outerEnd = r.enter(r.length(), cost);
    let key: unknown = zeroKey;
    let value: Value;
    let stray = false;
    while (r.pos < r.end) {
      const inner = r.tag();
      if (inner === keyTag) key = keyCoding.read(r);
      else if (inner !== entryValueTag) stray = skipInEntry(r, inner) || stray;
      else {
        try {
          value = readValue(r, value);
        } catch (error) {
          throw readEntryFailed(error, r, key);
        }
      }
    }
    r.leave(outerEnd);
    if (stray || (value !== undefined && field.closed?.includes(value) === false)) keepUnknown(r, message, tag, start);
    else setEntry(message[field.local], typeof key === "number" ? key : String(key), value ?? zeroValue(field, r));
  };
}

function runReader(field: Field, scalar: Scalar): FieldReader {
  const { local, closed } = field;
  const bulk = bulkCoding(field);
  const size = fixedSize(scalar);
  const readItem = valueReader(field);
  return (r, message, tag) => {
    if (closed) message[local] = readPackedClosed(r, message, tag, closed, message[local]);
    else message[local] = bulk ? bulk.read(r, message[local]) : readPacked(r, tag, message[local], readItem, size);
  };
}

function closedReader(field: Field, declared: readonly number[]): FieldReader {
  return (r, message, tag) => {
    const value = readClosed(r, message, tag, declared);
    if (value === undefined) return;
    if (isList(field)) message[field.local] = append(r, message[field.local], value);
    else setSingular(field, message, value);
  };
}

/** Reads a singular field, or one item of a list. */
function itemReader(field: Field): FieldReader {
  const { local, oneof, child, closed } = field;
  const read = valueReader(field);
  if (closed) return closedReader(field, closed);
  if (isList(field)) {
    return (r, message) => {
      const list = message[local];
      const longer = append(r, list, read(r));
      if (longer !== list) message[local] = longer;
    };
  }
  if (oneof) {
    return (r, message) => {
      message[oneof] = { case: local, value: read(r, child && singularValue(field, message)) };
    };
  }
  return (r, message) => {
    message[local] = read(r, child && message[local]);
  };
}

function readersByTag(table: FieldTable): Map<number, FieldReader> {
  const readers = new Map<number, FieldReader>();
  for (const field of fieldsOf(table)) {
    if (field.key) readers.set(delimitedTag(field.no), entryReader(field, field.key));
    else readers.set(valueTag(field.no, field), itemReader(field));
    if (isList(field) && field.scalar && isPackable(field.scalar))
      readers.set(delimitedTag(field.no), runReader(field, field.scalar));
  }
  return readers;
}

/** A codec's `read`. */
export function tableReader(table: FieldTable, make: Codec["make"]): Codec["read"] {
  let readers: Map<number, FieldReader> | undefined;
  let cost: number | undefined;
  return (r, target, length) => {
    cost ??= messageCost(fieldsOf(table));
    const outerEnd = r.enter(length, cost);
    const message = target ?? make();
    readers ??= readersByTag(table);
    let tag = 0;
    try {
      for (; r.pos < r.end; tag = 0) {
        tag = r.tag();
        (readers.get(tag) ?? readUnknown)(r, message, tag);
      }
    } catch (error) {
      throw fieldFailed(error, r, table.places, tag, message);
    }
    r.leave(outerEnd);
    return message;
  };
}
