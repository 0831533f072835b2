import { describe, expect, test } from "vitest";
import { toExample } from "../../src/example/examples.js";
import { formatLaidOutRow, formatRow } from "../../src/example/rows/format-row.js";
import { RecordRows } from "../../src/example/rows/from-bytes.js";
import { hasUnknownFields } from "../../src/example/rows/from-example.js";
import { RowLayout } from "../../src/example/rows/layout.js";
import { Example } from "../../src/gen/tensorflow/core/example/example_mini.js";
import { windowOn } from "../../src/wire/bytes.js";

describe("records that are read in place", () => {
  const rowsOf = (bytes) => {
    const row = new RecordRows("values", () => true).read(windowOn(bytes), 0, bytes.length);
    return row && formatLaidOutRow(row, new RowLayout());
  };

  test("the usual Example gives its row", () => {
    const row = { a: -1n, b: [2n ** 31n, -(2n ** 63n)], c: -0, d: [0.1, 2], e: "é", f: "", g: Uint8Array.of(255) };
    expect(rowsOf(Example.toBinary(toExample(row)))).toBe(
      '{"a":-1,"b":[2147483648,-9223372036854775808],"c":-0.0,"d":[0.1,2.0],"e":"é","f":"","g":{"b64":"/w=="}}',
    );
  });

  test("with any byte changed, it gives the decoder's row or none", () => {
    const sound = Example.toBinary(toExample({ a: [1n, 300n], b: 0.5, c: "xy" }));
    for (let at = 0; at < sound.length; at++) {
      for (const byte of [0, 1, 2, 8, 0x0a, 0x12, 0x1a, 0x22, 0x61, 0x80, 0xff]) {
        const bytes = sound.with(at, byte);
        const row = rowsOf(bytes);
        if (row === undefined) continue;
        const example = Example.fromBinary(bytes);
        expect([row, false], `${byte} at ${at}`).toEqual([formatRow(example), hasUnknownFields(example)]);
      }
    }
  });
});
