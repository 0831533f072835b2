// XLA gave field 1 of OriginalValueProto a new meaning. Our schema keeps the released one, `leaves`, so the newer
// `elements` would be misread or refused. They are kept as unknown fields, which binary output writes back unchanged.
import type { Message } from "@bufbuild/protobuf";
import { type Codec, type FieldTable, fieldsOf, type TypeSpec } from "../message/codec.js";
import { codecOf, type MiniClass, miniClass } from "../message/mini-class.js";
import { tableReader } from "../message/table-read.js";
import { DecodeError } from "../wire/errors.js";
import { skip } from "../wire/reader.js";
import { DELIMITED } from "../wire/tags.js";
import { someMessage } from "./fit.js";
import { readerOn } from "./survey.js";

const ORIGINAL_VALUE = "xla.OriginalValueProto";
const ELEMENTS = 1;
/** In an element, an instruction's name before the change, and a message since. */
const NAME_OR_ARRAY = 2;

/** XLA dropped `leaves` before it added `is_synthetic_call`, so no schema but ours has both. A user's is followed. */
function isOurOriginalValue(codec: Codec): boolean {
  const has = (name: string): boolean => fieldsOf(codec).some(({ local }) => local === name);
  return codec.typeName === ORIGINAL_VALUE && has("leaves") && has("isSyntheticCall");
}

function leadsToOriginalValue(root: Codec): boolean {
  const reached = new Set([root]);
  for (const codec of reached) {
    if (isOurOriginalValue(codec)) return true;
    for (const { child } of fieldsOf(codec)) if (child) reached.add(child);
  }
  return false;
}

/** The content of each length-delimited field of this number. */
function* fieldsNumbered(no: number, bytes: Uint8Array): Generator<Uint8Array> {
  for (const r = readerOn(bytes); r.pos < r.end; ) {
    const tag = r.tag();
    if (tag === ((no << 3) | DELIMITED)) yield bytes.subarray(r.take(r.length()), r.pos);
    else skip(r, tag);
  }
}

/** A name is never written empty, and never starts with a control character, as each tag of that message is. */
function hasNewerLayout(originalValue: Uint8Array): boolean {
  try {
    for (const element of fieldsNumbered(ELEMENTS, originalValue)) {
      for (const value of fieldsNumbered(NAME_OR_ARRAY, element))
        if (value.length === 0 || value[0] < 0x20) return true;
    }
  } catch (error) {
    // Decoding meets the same damage, and says where it is.
    if (!(error instanceof DecodeError)) throw error;
  }
  return false;
}

/** Reads an original value in either layout. */
function originalValueReader(codec: Codec): Codec["read"] {
  const afterLeaves: FieldTable = { places: codec.places.slice(1), listTypes: () => codec.listTypes().slice(1) };
  const readNewer = tableReader(afterLeaves, codec.make);
  return (r, target, length = r.length()) => {
    const read = hasNewerLayout(r.bytes.subarray(r.pos, r.pos + length)) ? readNewer : codec.read;
    return read(r, target, length);
  };
}

/** Reads a message on the way to an original value, by a table whose children are adapted in turn. */
function parentReader(codec: Codec): Codec["read"] {
  const adaptField = ([type, extras = {}]: TypeSpec): TypeSpec => [
    typeof type === "string" ? type : adapt(type),
    extras,
  ];
  return tableReader({ places: codec.places, listTypes: () => codec.listTypes().map(adaptField) }, codec.make);
}

const adapted = /*@__PURE__*/ new WeakMap<Codec, Codec>();

function adapt(codec: Codec): Codec {
  if (!adapted.has(codec)) {
    const readerOf = isOurOriginalValue(codec) ? originalValueReader : parentReader;
    adapted.set(codec, leadsToOriginalValue(codec) ? { ...codec, read: readerOf(codec) } : codec);
  }
  return adapted.get(codec) as Codec;
}

/** A class of the same messages that also reads what newer XLA writes. It is `type` itself if that needs no help. */
export function withNewerXla<Shape extends Message>(type: MiniClass<Shape>): MiniClass<Shape> {
  const codec: Codec = codecOf(type);
  return adapt(codec) === codec ? type : miniClass(adapt(codec) as Codec<Shape>);
}

/** Whether a decoded message holds original values in the newer layout, which only binary output keeps. */
export function hasNewerOriginalValues(type: MiniClass, message: Message): boolean {
  return someMessage(
    codecOf(type),
    message,
    ({ $typeName, $unknown }) => $typeName === ORIGINAL_VALUE && ($unknown ?? []).some(({ no }) => no === ELEMENTS),
  );
}
