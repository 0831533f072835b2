// Encoded Examples in every layout that protobuf allows, most of which no writer chooses.
import fc from "fast-check";
import { utf8 } from "./helpers.js";

export function varint(value) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest >= 0x80n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return [...bytes, Number(rest)];
}

/** A length-delimited field, as an array of bytes. */
export const field = (number, bytes) => [(number << 3) | 2, ...varint(bytes.length), ...bytes];
export const entry = (name, value) => field(1, [...field(1, utf8(name)), ...field(2, value)]);

const mostly = (usual, ...others) => fc.oneof({ arbitrary: usual, weight: 4 * others.length }, ...others);
const joined = (part, minLength, maxLength) => fc.array(part, { minLength, maxLength }).map((parts) => parts.flat());
const within = (number, bytes) => bytes.map((inner) => field(number, inner));
const unknown = fc.constantFrom([0x28, 1], field(9, [1, 2]), [0x33, 0x34]);
/** Mostly one part, but also none, several, and unknown fields among them. */
const about = (part) => mostly(part, joined(mostly(part, unknown), 0, 3));

const int64 = mostly(fc.integer({ min: -2, max: 300 }), fc.integer(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)).map(
  varint,
);
const float = fc.float().map((value) => [...new Uint8Array(Float32Array.of(value).buffer)]);
const bytes = mostly(fc.constantFrom("", "a", "été").map(utf8), fc.uint8Array({ maxLength: 200, size: "max" }));

function numberList(value, loneTag) {
  const packed = within(1, mostly(joined(value, 1, 2), joined(value, 0, 0), joined(value, 70, 70)));
  return about(
    mostly(
      packed,
      value.map((one) => [loneTag, ...one]),
    ),
  );
}

const LISTS = {
  bytes: within(1, about(within(1, bytes))),
  float: within(2, numberList(float, 0x0d)),
  int64: within(3, numberList(int64, 0x08)),
};
const featureOf = (kind) => about(mostly(LISTS[kind], fc.oneof(...Object.values(LISTS))));

/** The features that the records have, with the kind that each mostly has. */
export const LAYOUT_KINDS = { "": "int64", count: "int64", x: "float", "image/encoded": "bytes" };

function mapOf(toValue) {
  const entries = Object.entries(LAYOUT_KINDS).map(([name, kind]) => {
    const key = fc.constant(field(1, utf8(name)));
    const value = within(2, toValue(featureOf(kind)));
    const keyOfWrongType = fc.constant([0x08, 1]);
    const plain = fc.tuple(key, value).map((parts) => parts.flat());
    return within(1, mostly(plain, joined(mostly(fc.oneof(key, value), unknown, keyOfWrongType), 0, 4)));
  });
  return joined(mostly(fc.oneof(...entries), unknown), 1, 5);
}

const features = within(
  1,
  mapOf((feature) => feature),
);
const featureLists = within(
  2,
  mapOf((feature) => joined(mostly(within(1, feature), unknown), 0, 3)),
);

export const exampleLayouts = joined(features, 1, 2).map((record) => Uint8Array.from(record));
export const sequenceLayouts = joined(fc.oneof(features, featureLists), 1, 3).map((record) => Uint8Array.from(record));
