// Making a message from another value: `create` keeps what it is given, and `clone` copies it.
import { copyBytes, isBytes } from "../wire/bytes.js";
import { type AnyMessage, type Codec, checkMessage, type Field, fieldsOf, isRecord, ownValue } from "./codec.js";

type Convert = (field: Field, value: AnyMessage[string]) => unknown;

/** A value of the wrong type is kept as it is, so that writing refuses it. */
function convertFields(codec: Codec, source: AnyMessage, convert: Convert): AnyMessage {
  const message = codec.make();
  let oneof: string | undefined;
  let value: AnyMessage[string];
  for (const field of fieldsOf(codec)) {
    const { label, local } = field;
    // Loading a property by a name that varies is the main cost, so a oneof's members share one load.
    if (!oneof || oneof !== field.oneof) {
      value = ownValue(field, source);
      if (field.oneof && value?.case) message[field.oneof] = value;
    }
    oneof = field.oneof;
    if (value === undefined || value === null) continue;
    if (oneof) {
      if (value.case === local) message[oneof] = { case: local, value: convert(field, value.value) };
    } else if (convert === createValue && !field.child && field.scalar !== "bytes") {
      // There is nothing to convert, so even a list or a map is kept, as Protobuf-ES keeps it.
      message[local] = value;
    } else if (label === "map" && isRecord(value)) {
      // Spreading makes even `__proto__` an own key, which can then be assigned.
      const map = { ...value };
      for (const key of Object.keys(map)) map[key] = convert(field, map[key]);
      message[local] = map;
    } else if ((label === "list" || label === "packed") && Array.isArray(value)) {
      if (value.length > 0) message[local] = value.map((item) => convert(field, item));
    } else {
      message[local] = convert(field, value);
    }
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
