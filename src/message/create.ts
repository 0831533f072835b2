import { type AnyMessage, type Codec, checkMessage, type Field, fieldsOf, setEntry, setSingular } from "./codec.js";

function isRecord(value: unknown): value is AnyMessage {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value);
}

function createValue(field: Field, value: unknown): unknown {
  if (field.child && !field.box && isRecord(value)) return create(field.child, value);
  return field.scalar === "bytes" && Array.isArray(value) ? new Uint8Array(value) : value;
}

/** Makes a message from an init object as Protobuf-ES does: given values are kept, and checked only when written. */
export function create(codec: Codec, init?: AnyMessage): AnyMessage {
  if (init === undefined || init === null) return codec.make();
  if (!isRecord(init) || init.$typeName !== undefined) return checkMessage(codec, init);
  const message = codec.make();
  for (const field of fieldsOf(codec)) {
    const key = field.oneof ?? field.local;
    const given = init[key];
    if (given === undefined || given === null) continue;
    if (field.oneof !== undefined) {
      if (given.case === field.local) setSingular(field, message, createValue(field, given.value));
      // Kept, so that writing refuses a case that the oneof does not have.
      else if (given.case && !message[key].case) message[key] = given;
    } else if (field.label === "list" && Array.isArray(given)) {
      message[key] = given.map((item) => createValue(field, item));
    } else if (field.label === "map" && isRecord(given)) {
      for (const name of Object.keys(given)) setEntry(message[key], name, createValue(field, given[name]));
    } else {
      message[key] = createValue(field, given);
    }
  }
  return message;
}
