// Operations that change a message in place. One that fails leaves its target as it was.
import type { Message } from "@bufbuild/protobuf";
import type { ByteInput } from "../io/byte-input.js";
import type { Framing } from "../io/framing.js";
import { checkDecodeOptions, type DecodeOptions, decode, decodeRange } from "../message/binary.js";
import { clone } from "../message/clone.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isImplicitZero,
  isList,
  isRecord,
  setEntry,
  setSingular,
  singularValue,
} from "../message/codec.js";
import { create, type MessageInit } from "../message/create.js";
import { type DecodeClass, decoderOf } from "../message/decode-class.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { classTag } from "../wire/bytes.js";
import { refuse } from "../wire/errors.js";
import { appendAll } from "../wire/read-lists.js";
import { decodeFrame } from "./delimited.js";
import { type FrameOptions, frames } from "./length-prefix.js";
import { type ReadOptions, readFrame } from "./read-streams.js";

/** A copy of a message, or of the message that an init object describes. */
function copyOf(codec: Codec, source: unknown): AnyMessage {
  // `create` would take nothing at all, or a promise that was not awaited, for an empty message.
  if (!isRecord(source) || classTag(source)) refuse(`a ${codec.typeName} message or an init object`, source);
  return clone(codec, create(codec, source as AnyMessage));
}

/** Refuses, before anything has changed, a list or a map that `absorb` would misread: a string as its characters. */
function checkCollections(codec: Codec, message: AnyMessage): void {
  for (const field of fieldsOf(codec)) {
    const value = message[field.local];
    if (isList(field)) {
      if (!Array.isArray(value)) refuse(`an array in ${codec.typeName}.${field.local}`, value);
    } else if (field.label === "map") {
      if (!isRecord(value)) refuse(`a plain object in ${codec.typeName}.${field.local}`, value);
    } else if (field.child && !field.box) {
      const child = singularValue(field, message);
      if (child !== undefined) checkCollections(field.child, checkMessage(field.child, child));
    }
  }
}

function mergedValue({ child, box }: Field, present: AnyMessage | undefined, value: AnyMessage): unknown {
  if (!child || present === undefined) return value;
  if (!box) return absorb(child, present, value);
  return box.unwrap(absorb(child, box.wrap(present, child.make()), box.wrap(value, child.make())));
}

/** Merges by moving the parts of `source`, which nothing else may hold. */
function absorb(codec: Codec, target: AnyMessage, source: AnyMessage): AnyMessage {
  for (const field of fieldsOf(codec)) {
    const { label, local } = field;
    if (isList(field)) {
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
 * Merges `source`, a message or an init object as `create` takes, into `target`, and returns `target`.
 * Set scalars overwrite, lists and unknown fields append, map entries replace, and child messages merge.
 * A zero in a field without presence is not set. The two share no memory afterwards.
 */
export function merge<Shape extends Message>(
  type: MiniClass<Shape>,
  target: NoInfer<Shape>,
  source: NoInfer<Shape | MessageInit<Shape>>,
): Shape {
  const codec = codecOf(type);
  checkMessage(codec, target);
  const copy = copyOf(codec, source);
  checkCollections(codec, copy);
  absorb(codec, target, copy);
  return target;
}

/** The trial run kept to the limit. Adding to the target's lists may be charged more, and must not fail halfway. */
function afterTrial(options: DecodeOptions | undefined): DecodeOptions {
  return { ...options, maxDecodedBytes: Infinity };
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
  return decode(decoder, bytes, afterTrial(options), target);
}

/** Decodes each frame into `target`, after a trial run. */
function mergedFrames<Shape extends Message>(
  type: DecodeClass<Shape>,
  target: Shape,
  options: FrameOptions | undefined,
): Framing<Shape> {
  const decoder = decoderOf(type);
  checkMessage(decoder, target);
  checkDecodeOptions(options);
  return frames(options, (buffer, start, end) => {
    decodeRange(decoder, buffer, start, end, options);
    return decodeRange(decoder, buffer, start, end, afterTrial(options), target);
  });
}

/** Decodes the first frame in `bytes` into `target`. Returns the size of the frame, its prefix included. */
export function mergeLengthDelimited<Shape extends Message>(
  type: DecodeClass<Shape>,
  target: NoInfer<Shape>,
  bytes: Uint8Array | ArrayBuffer,
  options?: FrameOptions,
): number {
  return decodeFrame(mergedFrames(type, target, options), bytes).bytesRead;
}

/** Reads one frame into `target`, as Java's `mergeDelimitedFrom` does. Gives false if the input ends before it starts. */
export async function mergeDelimitedFrom<Shape extends Message>(
  type: DecodeClass<Shape>,
  target: NoInfer<Shape>,
  input: ByteInput,
  options?: ReadOptions,
): Promise<boolean> {
  return !(await readFrame(mergedFrames(type, target, options), input, options)).done;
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

/** Makes `target` a deep copy of `source`, a message or an init object, and returns it. */
export function cloneFrom<Shape extends Message>(
  type: MiniClass<Shape>,
  target: NoInfer<Shape>,
  source: NoInfer<Shape | MessageInit<Shape>>,
): Shape {
  const codec = codecOf(type);
  replaceFields(codec, target, copyOf(codec, source));
  return target;
}
