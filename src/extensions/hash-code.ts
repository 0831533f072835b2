import type { Message } from "@bufbuild/protobuf";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isList,
  singularValue,
} from "../message/codec.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { type UnknownValue, unknownValues } from "../message/unknown.js";
import { highWord, lowWord } from "../wire/bits.js";

const float64 = /*@__PURE__*/ new DataView(/*@__PURE__*/ new ArrayBuffer(8));

/** Multiplying carries each bit upwards, and the shift brings the high ones back down. */
function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  const folded = Math.imul(product ^ (product >>> 16), 0x85ebca6b);
  return ((folded ^ (folded >>> 13)) + 1) | 0;
}

function mixText(seed: number, text: string): number {
  let hash = mix(seed, text.length);
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

function mixBytes(seed: number, bytes: Uint8Array): number {
  let hash = mix(seed, bytes.length);
  for (let i = 0; i < bytes.length; i++) hash = mix(hash, bytes[i]);
  return hash;
}

function mixValue(hash: number, { child, box, scalar }: Field, value: AnyMessage[string]): number {
  if (child) return mixMessage(hash, child, box ? box.wrap(value, child.make()) : value);
  if (scalar === "string") return mixText(hash, value);
  if (scalar === "bytes") return mixBytes(hash, value);
  if (scalar === "float" || scalar === "double") {
    // All NaNs are equal, whatever their bits.
    if (Number.isNaN(value)) return mix(hash, -1);
    float64.setFloat64(0, scalar === "float" ? Math.fround(value) : value);
    return mix(mix(hash, float64.getInt32(0)), float64.getInt32(4));
  }
  return scalar?.endsWith("64")
    ? mix(mix(hash, lowWord(BigInt(value))), highWord(BigInt(value)))
    : mix(hash, Number(value));
}

function mixUnknown(hash: number, value: UnknownValue): number {
  if (Array.isArray(value)) return value.reduce<number>(mixUnknown, hash);
  return typeof value === "object" ? mixBytes(hash, value) : mixText(hash, `${value}`);
}

function mixMessage(seed: number, codec: Codec, message: AnyMessage): number {
  checkMessage(codec, message);
  let hash = seed;
  for (const field of fieldsOf(codec)) {
    const { label, local } = field;
    if (isList(field)) {
      hash = mix(hash, message[local].length);
      for (const item of message[local]) hash = mixValue(hash, field, item);
    } else if (label === "map") {
      // A sum, because the order of entries does not count.
      let sum = 0;
      for (const key of Object.keys(message[local]))
        sum = (sum + mixValue(mixText(0, key), field, message[local][key])) | 0;
      hash = mix(hash, sum);
    } else {
      const value = singularValue(field, message);
      if (value !== undefined) hash = mixValue(mix(hash, field.no), field, value);
    }
  }
  return mix(message.$unknown ? mixUnknown(hash, unknownValues(message)) : hash, 0);
}

/** A signed 32-bit hash, the same for messages that are `equals`. It may change between releases: do not store it. */
export function hashCode<Shape extends Message>(type: MiniClass<Shape>, message: NoInfer<Shape>): number {
  return mixMessage(0, codecOf(type), message);
}
