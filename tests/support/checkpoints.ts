// Holds a checkpoint to TensorFlow's reading of it, and builds the indexes that TensorFlow would never write.
import { BinaryWriter } from "@bufbuild/protobuf/wire";
import { BundleEntryProto, BundleHeaderProto, DataType } from "tfproto/mini/tensorflow";
import { expect } from "vitest";
import { concat, fixtureFiles, fixtureJson, sha256, toHex, utf8 } from "./helpers.js";

/** The files of the fixture folder that holds a prefix, such as `pair/before`, and the options that pick it. */
export function checkpointFixture(path) {
  const [folder, ...rest] = path.split("/");
  return [fixtureFiles(`checkpoints/${folder}`), { prefix: rest.join("/") }];
}

export const expectedReading = (path) => fixtureJson(`checkpoints/${path}.expected.json`);

const uint32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);

/** A value as the expected files spell it. */
function spelled(value) {
  if (value instanceof Uint8Array) return toHex(value.subarray(0, 64));
  return typeof value === "bigint" || !Number.isFinite(value) ? `${value}` : value;
}

/** The hash of a tensor's bits, or of each string's length and bytes. */
export async function digestOf(weights, key) {
  const { dtype, data } = await weights.read(key);
  if (dtype !== DataType.DT_STRING) return sha256(await weights.readBytes(key));
  return sha256(concat(...data.flatMap((string) => [uint32(string.length), string])));
}

async function expectTensor(checkpoint, key, expected) {
  const { dtype, shape, data } = await checkpoint.read(key);
  expect({ dtype, shape }, key).toEqual({ dtype: DataType[expected.dtype], shape: expected.shape });
  expect(await digestOf(checkpoint, key), key).toBe(expected.sha256);
  const first = expected.first.flat().map((value) => (typeof value === "boolean" ? Number(value) : value));
  expect(Array.from(data.slice(0, first.length), spelled), key).toEqual(first);
}

/** Every tensor is listed, and each that TensorFlow could read has the same bits. */
export async function expectReading(checkpoint, { tensors }) {
  expect(new Map(checkpoint.tensors.map(({ key, dtype, shape }) => [key, [dtype, shape]]))).toEqual(
    new Map(Object.entries(tensors).map(([key, { dtype, shape }]) => [key, [DataType[dtype], shape]])),
  );
  for (const [key, expected] of Object.entries(tensors))
    if (expected.sha256) await expectTensor(checkpoint, key, expected);
}

/** CRC-32C a bit at a time, as its definition has it, with TensorFlow's mask. */
export function maskedCrc(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  }
  return (((~crc >>> 15) | (~crc << 17)) + 0xa282ead8) >>> 0;
}

export const varints = (...values) => values.reduce((out, value) => out.uint64(value), new BinaryWriter()).finish();

export function blockOf(rows) {
  const encoded = rows.map(([key, value]) => concat(varints(0, key.length, value.length), key, value));
  return concat(...encoded, uint32(0), uint32(1));
}

/** A Snappy stream of short literals. */
export function snappyLiterals(bytes) {
  const parts = [varints(bytes.length)];
  for (let at = 0; at < bytes.length; at += 60) {
    const part = bytes.subarray(at, at + 60);
    parts.push(Uint8Array.of((part.length - 1) << 2), part);
  }
  return concat(...parts);
}

/** A table of data blocks, each `{ bytes, type, lastKey }`. A block's `size` is what its handle claims. */
export function tableOf(blocks) {
  let file = new Uint8Array();
  const append = ({ bytes, type = 0, size = bytes.length }) => {
    const handle = varints(file.length, size);
    const typed = concat(bytes, Uint8Array.of(type));
    file = concat(file, typed, uint32(maskedCrc(typed)));
    return handle;
  };
  const handles = blocks.map((block) => [block.lastKey ?? Uint8Array.of(0xff), append(block)]);
  const footer = new Uint8Array(48);
  footer.set(concat(append({ bytes: blockOf([]) }), append({ bytes: blockOf(handles) })));
  footer.set([0x57, 0xfb, 0x80, 0x8b, 0x24, 0x75, 0x47, 0xdb], 40);
  return concat(file, footer);
}

export const shapeOf = (...sizes) => ({ dim: sizes.map((size) => ({ size: BigInt(size) })) });

/** The entry of a tensor that is all of `data`, with `changes`. */
export function entryFor(data, dtype, sizes, changes = {}) {
  return { dtype, shape: shapeOf(...sizes), size: BigInt(data.length), crc32c: maskedCrc(data), ...changes };
}

/** The rows of an index: the header, then `[key, entry]` pairs. A key is text or bytes. */
export function rowsOf(entries, header = {}) {
  return [
    [
      utf8(""),
      BundleHeaderProto.toBinary(BundleHeaderProto.create({ numShards: 1, version: { producer: 1 }, ...header })),
    ],
    ...entries.map(([key, entry]) => [
      typeof key === "string" ? utf8(key) : key,
      BundleEntryProto.toBinary(BundleEntryProto.create(entry)),
    ]),
  ];
}

export function filesOf(blocks, data) {
  return [
    { name: "made.index", source: tableOf(blocks) },
    { name: "made.data-00000-of-00001", source: data },
  ];
}

export const madeCheckpoint = (entries, data, header) => filesOf([{ bytes: blockOf(rowsOf(entries, header)) }], data);

/** A checkpoint of the one-byte tensors `a`, `b` and `c`, each in a Snappy block of its own. */
export function snappyCheckpoint() {
  const data = Uint8Array.of(7, 8, 9);
  const entries = ["a", "b", "c"].map((key, at) => [
    key,
    entryFor(data.subarray(at, at + 1), DataType.DT_UINT8, [], { offset: BigInt(at) }),
  ]);
  const blocks = rowsOf(entries).map((row) => ({ bytes: snappyLiterals(blockOf([row])), type: 1, lastKey: row[0] }));
  return filesOf(blocks, data);
}
