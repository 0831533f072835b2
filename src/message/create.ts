// Makes a message from an init object, as Protobuf-ES does. The values given are kept, not copied.
// So is a value of the wrong type, which writing then refuses by the name of its field.
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isList,
  isRecord,
  ownValue,
  type Value,
} from "./codec.js";

/** An init object becomes a message, and an array of numbers becomes bytes. */
function createValue({ child, box, scalar }: Field, value: Value): unknown {
  if (child && !box && isRecord(value)) return create(child, value);
  return scalar === "bytes" && Array.isArray(value) ? new Uint8Array(value) : value;
}

/** A function of its own, because a closure in `createField` would cost an allocation for every field. */
function createItems(field: Field, list: unknown[]): unknown[] {
  return list.map((item) => createValue(field, item));
}

function createField(codec: Codec, field: Field, given: Value): unknown {
  const mayConvert = field.oneof || field.child || field.scalar === "bytes";
  if (!mayConvert || typeof given !== "object") return given;
  if (field.container) return field.container.convert(field, given, createValue, codec);
  return isList(field) && Array.isArray(given) ? createItems(field, given) : createValue(field, given);
}

/** A message of the codec's type is returned as it is. */
export function create(codec: Codec, init?: AnyMessage): AnyMessage {
  if (init === undefined || init === null) return codec.make();
  if (!isRecord(init) || init.$typeName) return checkMessage(codec, init);
  const message = codec.make();
  for (const field of fieldsOf(codec)) {
    // A oneof's first member stands for them all.
    if (field.oneof && !field.container) continue;
    const given = ownValue(field, init);
    if (given !== undefined && given !== null) message[field.oneof ?? field.local] = createField(codec, field, given);
  }
  return message;
}
