import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildWasm, TARGET } from "../../scripts/build-wasm.mjs";
import { crc32c } from "../../src/io/crc32c/checksum.js";
import { FOLDED_BYTES, loadFold, MAX_FOLD_BYTES } from "../../src/io/crc32c/fold.js";
import { noise, utf8 } from "../support/helpers.js";

/** The definition, a bit at a time. */
function bitwise(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  }
  return ~crc >>> 0;
}

test("gives the values of RFC 3720, and the usual check value", () => {
  const inputs = [
    new Uint8Array(32),
    new Uint8Array(32).fill(0xff),
    Uint8Array.from(Array(32).keys()),
    utf8("123456789"),
  ];
  for (const checksum of [crc32c, bitwise]) {
    expect(inputs.map((bytes) => checksum(bytes))).toEqual([0x8a9136aa, 0x62a8ab43, 0x46dd794e, 0xe3069283]);
  }
});

test("folding agrees with the definition around each of its limits, at any alignment and in pieces", () => {
  expect(loadFold()).not.toBeNull();
  const bytes = noise(2 * MAX_FOLD_BYTES + 100);
  const foldsByWordsFrom = 2048;
  for (const limit of [
    2 * FOLDED_BYTES,
    foldsByWordsFrom,
    MAX_FOLD_BYTES,
    MAX_FOLD_BYTES + 2 * FOLDED_BYTES,
    2 * MAX_FOLD_BYTES,
  ]) {
    for (const [start, extra] of [-1, 0, 1, 15, 16].entries()) {
      const part = bytes.subarray(start, start + limit + extra);
      const expected = bitwise(part);
      expect(crc32c(part), `${part.length} bytes`).toBe(expected);
      expect(crc32c(part.subarray(5), crc32c(part.subarray(0, 5)))).toBe(expected);
    }
  }
});

test("the committed WebAssembly is what its source builds", async () => {
  expect(readFileSync(TARGET, "utf8"), "run node scripts/build-wasm.mjs").toBe(await buildWasm());
});
