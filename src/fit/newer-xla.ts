// XLA gave field 1 of OriginalValueProto a new meaning. Our schema keeps the released one, `leaves`, so the newer
// `elements` would be misread or refused. They are kept as unknown fields, which binary output writes back unchanged.
import type { Message } from "@bufbuild/protobuf";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { skip } from "../wire/reader.js";
import { DELIMITED } from "../wire/tags.js";
import { someMessage } from "./fit.js";
import { readerOn, survey } from "./survey.js";

const ORIGINAL_VALUE = "xla.OriginalValueProto";
const ELEMENTS = 1;
/** In an element, an instruction's name before the change, and a message since. */
const NAME_OR_ARRAY = 2;
/** A number that neither layout uses, and whose tag is also one byte. */
const UNUSED = 15;

/** Each length-delimited field of this number: where its tag is, and its content. */
function* fieldsNumbered(no: number, bytes: Uint8Array): Generator<{ at: number; content: Uint8Array }> {
  for (const r = readerOn(bytes); r.pos < r.end; ) {
    const at = r.pos;
    const tag = r.tag();
    if (tag === ((no << 3) | DELIMITED)) yield { at, content: bytes.subarray(r.take(r.length()), r.pos) };
    else skip(r, tag);
  }
}

/** A name is never written empty, and never starts with a control character, as each tag of that message is. */
function hasNewerLayout(originalValue: Uint8Array): boolean {
  for (const element of fieldsNumbered(ELEMENTS, originalValue)) {
    for (const { content } of fieldsNumbered(NAME_OR_ARRAY, element.content))
      if (content.length === 0 || content[0] < 0x20) return true;
  }
  return false;
}

/** A copy in which the newer elements have an unused number, or undefined if there are none. */
function hideNewerElements(type: MiniClass, bytes: Uint8Array): Uint8Array | undefined {
  let copy: Uint8Array | undefined;
  survey(codecOf(type), bytes, (typeName, start, end) => {
    if (typeName !== ORIGINAL_VALUE || !hasNewerLayout(bytes.subarray(start, end))) return;
    copy ??= new Uint8Array(bytes);
    for (const { at } of fieldsNumbered(ELEMENTS, bytes.subarray(start, end)))
      copy[start + at] = (UNUSED << 3) | DELIMITED;
  });
  return copy;
}

/** The same class, whose `fromBinary` also reads what newer XLA writes. Any other type is returned as it is. */
export function withNewerXla<Class extends MiniClass>(type: Class): Class {
  if (!type.typeName.startsWith("xla.")) return type;
  const fromBinary: MiniClass["fromBinary"] = (input, options): Message => {
    const hidden = hideNewerElements(type, input instanceof ArrayBuffer ? new Uint8Array(input) : input);
    const message = type.fromBinary(hidden ?? input, options);
    if (hidden) someMessage(codecOf(type), message, restoreElements);
    return message;
  };
  return Object.create(type, { fromBinary: { value: fromBinary } });
}

function restoreElements(message: Message): false {
  if (message.$typeName === ORIGINAL_VALUE && message.$unknown)
    message.$unknown = message.$unknown.map((field) => (field.no === UNUSED ? { ...field, no: ELEMENTS } : field));
  return false;
}

/** Whether a decoded message holds original values in the newer layout, which only binary output keeps. */
export function hasNewerOriginalValues(type: MiniClass, message: Message): boolean {
  return someMessage(
    codecOf(type),
    message,
    ({ $typeName, $unknown }) => $typeName === ORIGINAL_VALUE && ($unknown ?? []).some(({ no }) => no === ELEMENTS),
  );
}
