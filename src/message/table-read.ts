// Decoding by field table, under the same rules as the generated code.
import { readPacked, readPackedFloats } from "../wire/read-lists.js";
import type { Reader } from "../wire/reader.js";
import { boxOrEmpty } from "./boxes.js";
import {
  type AnyMessage,
  type Codec,
  type Field,
  fieldsOf,
  type Scalar,
  setEntry,
  setSingular,
  singularValue,
} from "./codec.js";
import { fieldFailed, readClosed, readPackedClosed } from "./field-steps.js";
import { readGroup } from "./groups.js";
import { readEntryFailed, skipInEntry } from "./maps.js";
import { delimitedTag, fixedSize, isPackable, scalars, valueTag } from "./scalars.js";
import { keepUnknown, readUnknown } from "./unknown.js";

type FieldReader = (r: Reader, message: AnyMessage, tag: number) => void;

function readValue(
  { child, box, scalar, asText, group }: Field,
  r: Reader,
  tag: number,
  present?: AnyMessage,
): AnyMessage[string] {
  if (!child) {
    const value = scalars[scalar as Scalar].read(r);
    return asText ? String(value) : value;
  }
  const target = box ? boxOrEmpty(box, present, child.make()) : present;
  const message = group ? readGroup(r, tag, child, target) : child.read(r, target);
  return box ? box.unwrap(message) : message;
}

function zeroValue({ child, box, scalar, closed }: Field): unknown {
  if (child) return box ? box.unwrap(child.make()) : child.make();
  return closed ? closed[0] : scalars[scalar as Scalar].zero;
}

function entryReader(field: Field): FieldReader {
  const keyCoding = scalars[field.key as Scalar];
  const keyTag = valueTag(1, { scalar: field.key });
  const entryValueTag = valueTag(2, field);
  return (r, message, tag) => {
    const start = r.pos;
    const outerEnd = r.enter();
    let key = keyCoding.zero;
    let value: AnyMessage[string];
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
    value ??= zeroValue(field);
    if (stray || (field.closed && !field.closed.includes(value))) keepUnknown(r, message, tag, start);
    else setEntry(message[field.local], String(key), value);
  };
}

function runReader(field: Field): FieldReader {
  const { local, closed } = field;
  if (closed) return (r, message, tag) => readPackedClosed(r, message, tag, closed, message[local]);
  const size = fixedSize(field.scalar as Scalar);
  return (r, message, tag) => {
    const isFloat = field.scalar === "float" || field.scalar === "double";
    message[local] = isFloat
      ? readPackedFloats(r, tag, message[local], size as 4 | 8)
      : readPacked(r, tag, message[local], () => readValue(field, r, tag), size);
  };
}

function valueReader(field: Field, repeated: boolean): FieldReader {
  return (r, message, tag) => {
    const present = repeated || !field.child ? undefined : singularValue(field, message);
    const value = field.closed ? readClosed(r, message, tag, field.closed) : readValue(field, r, tag, present);
    if (value === undefined) return;
    if (repeated) message[field.local].push(value);
    else setSingular(field, message, value);
  };
}

function readersByTag(codec: Codec): Map<number, FieldReader> {
  const readers = new Map<number, FieldReader>();
  for (const field of fieldsOf(codec)) {
    const repeated = field.label === "list" || field.label === "packed";
    if (field.label === "map") readers.set(delimitedTag(field.no), entryReader(field));
    else readers.set(valueTag(field.no, field), valueReader(field, repeated));
    if (repeated && isPackable(field)) readers.set(delimitedTag(field.no), runReader(field));
  }
  return readers;
}

/** Makes a codec's `read`. */
export function tableReader(): Codec["read"] {
  let readers: Map<number, FieldReader> | undefined;
  return function read(this: Codec, r, message = this.make(), length) {
    const outerEnd = r.enter(length);
    readers ??= readersByTag(this);
    let tag = 0;
    try {
      for (; r.pos < r.end; tag = 0) {
        tag = r.tag();
        (readers.get(tag) ?? readUnknown)(r, message, tag);
      }
    } catch (error) {
      throw fieldFailed(error, r, this, tag, message);
    }
    r.leave(outerEnd);
    return message;
  };
}
