// Making a message from another value: `create` keeps what it is given, and `clone` copies it.
import { copyBytes, isBytes } from "../wire/bytes.js";
import {
  type AnyMessage,
  type Codec,
  type Convert,
  checkMessage,
  type Field,
  fieldsOf,
  isRecord,
  ownValue,
} from "./codec.js";

/** A function of its own, because a closure in `convertFields` would cost an allocation for every field. */
function convertItems(field: Field, list: unknown[], convert: Convert): unknown[] {
  return list.map((item) => convert(field, item));
}

/** A value of the wrong type is kept as it is, so that writing refuses it. */
function convertFields(codec: Codec, source: AnyMessage, convert: Convert): AnyMessage {
  const message = codec.make();
  for (const field of fieldsOf(codec)) {
    const { label, container, oneof } = field;
    // A oneof's first member stands for them all.
    let value = oneof && !container ? undefined : ownValue(field, source);
    if (value === undefined || value === null) continue;
    // `create` keeps a list or a map that has nothing to convert, as Protobuf-ES keeps it.
    if (typeof value === "object" && (oneof || field.child || field.scalar === "bytes" || convert !== createValue)) {
      if (container) value = container.convert(field, value, convert, codec);
      else if ((label !== "list" && label !== "packed") || !Array.isArray(value)) value = convert(field, value);
      else if (value.length) value = convertItems(field, value, convert);
      else continue;
    }
    message[oneof ?? field.local] = value;
  }
  return message;
}

const createValue: Convert = ({ child, box, scalar }, value) => {
  if (child && !box && isRecord(value)) return create(child, value);
  return scalar === "bytes" && Array.isArray(value) ? new Uint8Array(value) : value;
};

/** Makes a message from an init object, as Protobuf-ES does. */
export function create(codec: Codec, init?: AnyMessage): AnyMessage {
  if (init === undefined || init === null) return codec.make();
  return isRecord(init) && !init.$typeName ? convertFields(codec, init, createValue) : checkMessage(codec, init);
}

const cloneValue: Convert = ({ child, box }, value) => {
  if (typeof value !== "object") return value;
  if (child && !box) return clone(child, value);
  return isBytes(value) ? copyBytes(value) : structuredClone(value);
};

/** A deep copy that shares no memory with the original. */
export function clone(codec: Codec, message: AnyMessage): AnyMessage {
  const copy = convertFields(codec, checkMessage(codec, message), cloneValue);
  if (message.$unknown) copy.$unknown = message.$unknown.map((field) => ({ ...field, data: copyBytes(field.data) }));
  return copy;
}
