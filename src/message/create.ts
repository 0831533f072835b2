// Makes a message from an init object, as Protobuf-ES does. The values given are kept, not copied.
// So is a value of the wrong type, which writing then refuses by the name of its field.
import type { Message } from "@bufbuild/protobuf";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isList,
  isRecord,
  lacksPresence,
  nameOf,
  ownValue,
  singularValue,
  snakeCase,
  type Value,
} from "./codec.js";

type ValueInit<Held> = Held extends Message
  ? MessageInit<Held>
  : Held extends Uint8Array | string | number | bigint | boolean | null | undefined
    ? Held
    : // A list, a map or a oneof.
      { [Key in keyof Held]: ValueInit<Held[Key]> };

/** What `create` and `merge` take: any of a message's fields, with an init object or a message for each child. */
export type MessageInit<Shape extends Message> = { [Key in keyof Shape]?: ValueInit<Shape[Key]> | undefined };

/** Refuses a key that names a field in a way that a message does not, because its value would be lost. */
function checkSpelling(codec: Codec, init: AnyMessage): void {
  const fields = fieldsOf(codec);
  for (const key of Object.keys(init)) {
    if (init[key] === undefined || fields.some(({ local, oneof }) => key === (oneof ?? local))) continue;
    fields.forEach(({ local, oneof }, i) => {
      const isField = key === local || key === nameOf(codec.places[i]);
      if (!isField && !(oneof && key === snakeCase(oneof))) return;
      const spelling = isField && oneof ? `${oneof}: { case: "${local}", value }` : (oneof ?? local);
      throw new TypeError(`${codec.typeName} has no property ${key}: write ${spelling}`);
    });
  }
}

/** Whether `createValue` would return the value as it is. */
function isReadyValue({ child, box, scalar }: Field, value: Value): boolean {
  return child && !box ? !isRecord(value) || isReady(child, value) : scalar !== "bytes" || !Array.isArray(value);
}

function isReadyField(field: Field, message: AnyMessage): boolean {
  if (!field.child && field.scalar !== "bytes") return true;
  const held = singularValue(field, message);
  if (!field.key && !(isList(field) && Array.isArray(held))) return isReadyValue(field, held);
  for (const item of field.key ? Object.values(held) : held) if (!isReadyValue(field, item)) return false;
  return true;
}

/** Whether an object is a message all the way down. A spread one has a `$typeName`, and may still hold init objects. */
function isReady(codec: Codec, message: AnyMessage): boolean {
  if (message.$typeName !== codec.typeName) return false;
  let known = 1;
  for (const field of fieldsOf(codec)) {
    const held = ownValue(field, message);
    if (held === undefined && !field.container && !isList(field) && !lacksPresence(field)) continue;
    if (held === undefined || held === null || !isReadyField(field, message)) return false;
    if (field.oneof && !field.container) continue;
    field.container?.check?.(field, held, codec);
    known++;
  }
  if (Object.keys(message).length > known) checkSpelling(codec, message);
  return true;
}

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
  field.container?.check?.(field, given, codec);
  const mayConvert = field.oneof || field.child || field.scalar === "bytes";
  if (!mayConvert || typeof given !== "object") return given;
  if (field.container) return field.container.convert(field, given, createValue, codec);
  return isList(field) && Array.isArray(given) ? createItems(field, given) : createValue(field, given);
}

/** A message of the codec's type that holds no init object is returned as it is. */
export function create(codec: Codec, init?: AnyMessage): AnyMessage {
  if (init === undefined || init === null) return codec.make();
  if (!isRecord(init) || init.$typeName) checkMessage(codec, init);
  if (isReady(codec, init)) return init;
  const message = codec.make();
  let known = 0;
  for (const field of fieldsOf(codec)) {
    // A oneof's first member stands for them all.
    if (field.oneof && !field.container) continue;
    const given = ownValue(field, init);
    if (given === undefined || given === null) continue;
    message[field.oneof ?? field.local] = createField(codec, field, given);
    known++;
  }
  if (Object.keys(init).length > known) checkSpelling(codec, init);
  if (init.$unknown) message.$unknown = init.$unknown;
  return message;
}
