// What reading and writing a map field needs. On the wire a map is a list of entries,
// each with its key in field 1 and its value in field 2.
import { type Reader, skip } from "../wire/reader.js";
import type { Writer } from "../wire/writer.js";
import { isRecord, type Scalar } from "./codec.js";
import { refuseField } from "./field-steps.js";

/**
 * Steps over a field that an entry does not expect. Returns true for a key or value of the wrong
 * wire type, which makes the whole entry an unknown field; any other is dropped.
 */
export function skipInEntry(r: Reader, tag: number): boolean {
  skip(r, tag);
  return tag >>> 3 <= 2;
}

/** UTF-8 byte order, as C++ sorts. It differs from JavaScript's where a surrogate meets U+E000 or above. */
function byCodePoint(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/** Compares decimal integers of any size. */
function byInteger(a: string, b: string): number {
  return Number(a) - Number(b) || (a[0] === "-" ? byCodePoint(b, a) : byCodePoint(a, b));
}

/** A map's keys in the order of writing. Refuses a `Map`, whose entries would silently be lost. */
export function keysToWrite(w: Writer, tag: number, map: object, integerKeys: boolean): string[] {
  if (!isRecord(map)) refuseField(w, tag, "a plain object", map);
  const keys = Object.keys(map);
  return w.options?.deterministic ? keys.sort(integerKeys ? byInteger : byCodePoint) : keys;
}

/** The number or boolean that a property name stands for. Other text stays text, for the writer to refuse. */
export function parseKey<Key>(key: string): Key {
  const value = key === "true" || key === "false" ? key === "true" : Number(key);
  return (String(value) === key ? value : key) as Key;
}

/** The bigint that decimal text stands for. Any other value is left for the writer to judge. */
export function parseBigInt(text: string): bigint {
  return /^(0|-?[1-9]\d*)$/.test(text) ? BigInt(text) : (text as never);
}

/** The value that a property name stands for, in a map whose keys are not strings. */
export function keyValue(type: Scalar, key: string): unknown {
  return type.endsWith("64") ? parseBigInt(key) : parseKey(key);
}
