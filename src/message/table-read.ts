// Decoding by field table, under the same rules as the generated code.
import { entryCost, messageCost } from "../wire/decoded-size.js";
import { append, readPacked } from "../wire/read-lists.js";
import type { Reader } from "../wire/reader.js";
import { NO_TAG } from "../wire/tags.js";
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

function readValue({ child, box, scalar, asText, group }: Field, r: Reader, tag: number, present?: AnyMessage): Value {
  if (!child) {
    const value = scalars[scalar].read(r);
    return asText ? String(value) : value;
  }
  const target = box ? boxOrEmpty(box, present, child.make()) : present;
  const message = group ? readGroup(r, tag, child.read, target) : child.read(r, target);
  return box ? box.unwrap(message) : message;
}

function zeroValue({ child, box, scalar, closed }: Field, r: Reader): unknown {
  if (child) return box ? box.unwrap(child.make()) : child.read(r, undefined, 0);
  return closed ? closed[0] : zeroOf(scalar);
}

function entryReader(field: Field, keyType: Scalar): FieldReader {
  const keyCoding = scalars[keyType];
  const keyTag = valueTag(1, { scalar: keyType });
  const entryValueTag = valueTag(2, field);
  const cost = entryCost(field);
  return (r, message, tag) => {
    const start = r.pos;
    const outerEnd = r.enter(r.length(), cost);
    let key: unknown = zeroOf(keyType);
    let value: Value;
    let stray = false;
    while (r.pos < r.end) {
      const inner = r.tag();
      if (inner === keyTag) key = keyCoding.read(r);
      else if (inner !== entryValueTag) stray = skipInEntry(r, inner) || stray;
      else {
        try {
          value = readValue(field, r, inner, value);
        } catch (error) {
          throw readEntryFailed(error, r, key);
        }
      }
    }
    r.leave(outerEnd);
    value ??= zeroValue(field, r);
    if (stray || (field.closed && !field.closed.includes(value))) keepUnknown(r, message, tag, start);
    else setEntry(message[field.local], String(key), value);
  };
}

function runReader(field: Field, scalar: Scalar): FieldReader {
  const { local, closed } = field;
  const bulk = bulkCoding(field);
  const size = fixedSize(scalar);
  const readItem = (r: Reader): unknown => readValue(field, r, NO_TAG);
  return (r, message, tag) => {
    if (closed) message[local] = readPackedClosed(r, message, tag, closed, message[local]);
    else message[local] = bulk ? bulk.read(r, message[local]) : readPacked(r, tag, message[local], readItem, size);
  };
}

function valueReader(field: Field, repeated: boolean): FieldReader {
  return (r, message, tag) => {
    const present = repeated || !field.child ? undefined : singularValue(field, message);
    const value = field.closed ? readClosed(r, message, tag, field.closed) : readValue(field, r, tag, present);
    if (value === undefined) return;
    if (repeated) message[field.local] = append(r, message[field.local], value);
    else setSingular(field, message, value);
  };
}

function readersByTag(table: FieldTable): Map<number, FieldReader> {
  const readers = new Map<number, FieldReader>();
  for (const field of fieldsOf(table)) {
    const repeated = isList(field);
    if (field.key) readers.set(delimitedTag(field.no), entryReader(field, field.key));
    else readers.set(valueTag(field.no, field), valueReader(field, repeated));
    if (repeated && field.scalar && isPackable(field.scalar))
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
