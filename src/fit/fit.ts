// Nearly any bytes decode as some message. These look at how well they do, in bounded memory.
import type { Message } from "@bufbuild/protobuf";
import { type AnyMessage, type Codec, fieldsOf, singularValue } from "../message/codec.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";
import { skip } from "../wire/reader.js";
import { closeCut, readerOn, survey } from "./survey.js";

/** A message that takes more memory than this is tried by its first `EXCERPT_BYTES`. */
const TRIAL_LIMIT: DecodedSizeOptions = { maxDecodedBytes: 1 << 24 };
const EXCERPT_BYTES = 1 << 14;
/** How much of a cut or damaged message must be sound for its type to be detected. */
const SOUND_START_BYTES = 1 << 11;

/** Whether `test` holds for the message, or for any message inside it. */
export function someMessage(
  codec: Codec,
  message: AnyMessage,
  test: (message: AnyMessage, codec: Codec) => boolean,
): boolean {
  if (test(message, codec)) return true;
  for (const field of fieldsOf(codec)) {
    if (!field.child || field.box) continue;
    const isRepeated = field.label === "list" || field.label === "map";
    const children: AnyMessage[] = isRepeated ? Object.values(message[field.local]) : [singularValue(field, message)];
    for (const child of children) if (child && someMessage(field.child, child, test)) return true;
  }
  return false;
}

/** Bytes that may be a message. */
export interface Sample {
  readonly bytes: Uint8Array;
  /** Whether they are only its start. */
  readonly isPartial?: boolean | undefined;
}

/** The start of a message that may be cut or damaged further on. */
export function startOf(bytes: Uint8Array): Sample {
  return { bytes: bytes.subarray(0, SOUND_START_BYTES), isPartial: true };
}

/** Whether the sample is a run of fields at all. This is a quick way to rule out every type. */
export function mayBeMessage({ bytes, isPartial = false }: Sample): boolean {
  try {
    for (const r = readerOn(bytes); r.pos < r.end; ) skip(r, r.tag());
    return true;
  } catch (error) {
    return isPartial && error instanceof DecodeError && error.code === "truncated";
  }
}

/** A sample, decoded as a type that it can be. */
export interface Fit<Shape> {
  /** It may have only the first fields, and then the last item of a list may be incomplete. */
  readonly message: Shape;
  readonly hasUnknownFields: boolean;
}

/** Decodes all of a message if that takes little memory, and otherwise its start. */
function decodeOnTrial<Shape extends Message>(type: MiniClass<Shape>, bytes: Uint8Array): Shape {
  try {
    return type.fromBinary(bytes, TRIAL_LIMIT);
  } catch (error) {
    if (!(error instanceof DecodeError) || error.code !== "too-large") throw error;
    return type.fromBinary(closeCut(codecOf(type), bytes.subarray(0, EXCERPT_BYTES)));
  }
}

/** Undefined if the sample cannot be of this type. */
export function fitOf<Shape extends Message>(type: MiniClass<Shape>, sample: Sample): Fit<Shape> | undefined {
  const codec = codecOf(type);
  const bytes = sample.isPartial ? closeCut(codec, sample.bytes) : sample.bytes;
  const { hasUnknownFields, misfitOffset, fault } = survey(codec, bytes);
  if (fault || misfitOffset !== undefined) return undefined;
  try {
    return { message: decodeOnTrial(type, bytes), hasUnknownFields };
  } catch (error) {
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}

/** Decodes a whole file that is taken to be of this type. Throws if it is damaged, or over `maxDecodedBytes`. */
export function decodeWhole<Shape extends Message>(
  type: MiniClass<Shape>,
  bytes: Uint8Array,
  options: DecodedSizeOptions | undefined,
): Shape {
  const message = type.fromBinary(bytes, options);
  const { misfitOffset } = survey(codecOf(type), bytes);
  if (misfitOffset === undefined) return message;
  throw new DecodeError("malformed", misfitOffset, `a field of the ${type.typeName} has the wrong wire type`);
}

/**
 * Decodes the bytes as the first of the types for which their content `isEvident`, or gives undefined.
 * Throws if they start as one of them, but are cut or damaged.
 */
export function decodeOneOf<Shape extends Message>(
  types: readonly MiniClass<Shape>[],
  isEvident: (message: Shape) => boolean,
  bytes: Uint8Array,
  options: DecodedSizeOptions | undefined,
): Shape | undefined {
  for (const sample of [{ bytes }, startOf(bytes)]) {
    for (const type of types) {
      const fit = fitOf(type, sample);
      if (!fit || !isEvident(fit.message)) continue;
      try {
        return decodeWhole(type, bytes, options);
      } catch (error) {
        if (!(error instanceof DecodeError) || error.code !== "truncated") throw error;
        const detail = `the ${type.typeName} is cut short: ${error.detail}`;
        throw new DecodeError("truncated", error.offset, detail, { path: error.path, cause: error });
      }
    }
  }
  return undefined;
}

/** Whether text could be a name that a program gave: it is not empty, and has no control character. */
export function isName(text: string | undefined): boolean {
  return text !== undefined && /^\P{Cc}+$/u.test(text);
}

/** Whether there are items, and all pass. The last of several is excused, since a sample may end inside it. */
export function allPass<Item>(items: readonly Item[], test: (item: Item) => unknown): boolean {
  return items.length > 0 && items.slice(0, Math.max(items.length - 1, 1)).every(test);
}

/** The name of the first field in text format, or "". */
export function firstFieldIn(text: string): string {
  return /^\s*(\w+)\s*[:{<[]/.exec(text.replace(/#.*/g, ""))?.[1] ?? "";
}
