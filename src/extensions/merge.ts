// Operations that change a message in place. One that fails leaves its target as it was.
import type { Message } from "@bufbuild/protobuf";
import { type DecodeOptions, decode } from "../message/binary.js";
import { clone } from "../message/clone.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isImplicitZero,
  setEntry,
  setSingular,
  singularValue,
} from "../message/codec.js";
import { type DecodeClass, decoderOf } from "../message/decode-class.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { appendAll } from "../wire/read-lists.js";
import { decodeFrame } from "./delimited.js";
import type { FrameOptions } from "./length-prefix.js";

function mergedValue({ child, box }: Field, present: AnyMessage | undefined, value: AnyMessage): unknown {
  if (!child || present === undefined) return value;
  if (!box) return absorb(child, present, value);
  return box.unwrap(absorb(child, box.wrap(present, child.make()), box.wrap(value, child.make())));
}

/** Merges by moving the parts of `source`, which nothing else may hold. */
function absorb(codec: Codec, target: AnyMessage, source: AnyMessage): AnyMessage {
  for (const field of fieldsOf(codec)) {
    const { label, local } = field;
    if (label === "list" || label === "packed") {
      target[local] = appendAll(target[local], source[local]);
    } else if (label === "map") {
      for (const key of Object.keys(source[local])) setEntry(target[local], key, source[local][key]);
    } else {
      const value = singularValue(field, source);
      if (value === undefined || isImplicitZero(field, value)) continue;
      setSingular(field, target, mergedValue(field, singularValue(field, target), value));
    }
  }
  if (source.$unknown) target.$unknown = appendAll(target.$unknown ?? [], source.$unknown);
  return target;
}

/**
 * Merges `source` into `target`, and returns `target`. Set scalars overwrite, lists and unknown fields
 * append, map entries replace, and child messages merge. The two share no memory afterwards.
 */
export function merge<Shape extends Message>(
  type: MiniClass<Shape>,
  target: NoInfer<Shape>,
  source: NoInfer<Shape>,
): Shape {
  const codec = codecOf(type);
  absorb(codec, checkMessage(codec, target), clone(codec, source));
  return target;
}

/** Decodes `bytes` into `target`, and returns it. Unlike in `merge`, a zero value on the wire overwrites. */
export function mergeFromBinary<Shape extends Message>(
  type: DecodeClass<Shape>,
  target: NoInfer<Shape>,
  bytes: Uint8Array | ArrayBuffer,
  options?: DecodeOptions,
): Shape {
  const decoder = decoderOf(type);
  checkMessage(decoder, target);
  // A trial run finds any fault first, at a cost that does not grow with the target.
  decode(decoder, bytes, options);
  return decode(decoder, bytes, options, target);
}

/** Decodes the first frame in `bytes` into `target`. Returns the size of the frame, its prefix included. */
export function mergeLengthDelimited<Shape extends Message>(
  type: DecodeClass<Shape>,
  target: NoInfer<Shape>,
  bytes: Uint8Array | ArrayBuffer,
  options?: FrameOptions,
): number {
  const decoder = decoderOf(type);
  checkMessage(decoder, target);
  decodeFrame(decoder, bytes, options);
  return decodeFrame(decoder, bytes, options, target).bytesRead;
}

function replaceFields(codec: Codec, target: AnyMessage, content: AnyMessage): void {
  checkMessage(codec, target);
  for (const key of Object.keys(target)) if (!Object.hasOwn(content, key)) delete target[key];
  Object.assign(target, content);
}

/** Resets every field, drops the unknown ones, and returns `message`. */
export function clear<Shape extends Message>(type: MiniClass<Shape>, message: NoInfer<Shape>): Shape {
  const codec = codecOf(type);
  replaceFields(codec, message, codec.make());
  return message;
}

/** Makes `target` a deep copy of `source`, and returns it. */
export function cloneFrom<Shape extends Message>(
  type: MiniClass<Shape>,
  target: NoInfer<Shape>,
  source: NoInfer<Shape>,
): Shape {
  const codec = codecOf(type);
  replaceFields(codec, target, clone(codec, source));
  return target;
}
