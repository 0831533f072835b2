import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toExample } from "../../../src/example/examples.js";

import { copy, read, write } from "../../support/tables.js";

describe("writing", () => {
  test("a feature is a list in every row if it is one in any of the first", async () => {
    const rows = [{ id: 2n ** 63n - 1n, v: [1], t: 'a "b"' }, { v: [0.1, 2] }, {}];
    expect((await write(rows)).text).toBe('id,t,v\n9223372036854775807,"a ""b""",[1.0]\n,,"[0.1,2.0]"\n"",,\n');
  });

  test("formulas stay text with one warning, unless they are to be kept", async () => {
    const rows = ["=1+1", "@x", "-2+3"].map((t) => ({ n: -1n, t }));
    expect(await write(rows)).toEqual({
      text: "n,t\n-1,'=1+1\n-1,'@x\n-1,'-2+3\n",
      warnings: [expect.stringContaining("--keep-formulas")],
    });
    expect(await write(rows, { keepFormulas: true })).toEqual({ text: "n,t\n-1,=1+1\n-1,@x\n-1,-2+3\n", warnings: [] });
  });

  test("no control character reaches a terminal", async () => {
    const rows = [{ "\x1b": "\x1b[2J\u009b" }];
    expect((await write(rows)).text).toBe('"[""\\u001b""]"\n"\'""\\u001b[2J\\u009b"""\n');
    expect((await write(rows, { format: "rows" })).text).toBe('{"\\u001b":"\\u001b[2J\\u009b"}\n');
  });

  test("text that would come back as numbers gets a warning", async () => {
    expect((await write([{ a: "1", b: "007" }, { a: "NA" }])).warnings).toEqual([
      expect.stringContaining("give --kind a=string"),
    ]);
  });

  test("a feature that the header lacks is an error", async () => {
    const rows = [...Array(1000).fill({ a: 1n }), { b: 1n }];
    await expect(write(rows)).rejects.toThrow(/feature "b" is not in .* \(record 1000\)/);
  });

  test("a field that rows cannot hold is a loss, however deep it is", async () => {
    const example = toExample({ a: 1n });
    example.features.feature.a.kind.value.$unknown = [{ no: 9, wireType: 0, data: Uint8Array.of(1) }];
    expect((await write([example])).warnings).toEqual([expect.stringContaining("drops fields that are unknown")]);
  });

  const pieces = [
    ..."a,;\t|\"'\n\r \uFEFF\x00é=-{1.",
    "\r\n",
    "[1]",
    '["a"]',
    "[]",
    "NA",
    '"\\n"',
    '{"b64":""}',
    "sep=;",
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 4 });
  const floats = fc.oneof(fc.float(), fc.integer().map(Math.fround));
  const withLists = (value) => fc.oneof(value, fc.array(value, { minLength: 1, maxLength: 3 }));
  const VALUES = {
    string: text,
    bytes: withLists(fc.oneof(text, fc.constant(Uint8Array.of(255)))),
    int64: withLists(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
    float: withLists(floats),
  };
  const tables = fc
    .dictionary(text, fc.constantFrom(...Object.keys(VALUES)), { minKeys: 1, maxKeys: 3 })
    .chain((kinds) => {
      const columns = Object.fromEntries(Object.entries(kinds).map(([name, kind]) => [name, VALUES[kind]]));
      return fc.tuple(fc.constant(kinds), fc.record(columns), fc.array(fc.record(columns, { requiredKeys: [] })));
    });

  test.each(["csv", "tsv", "rows"])("with their kinds stated, Examples come back equal from %s", (format) => {
    const property = fc.asyncProperty(tables, fc.boolean(), async ([kinds, first, rest], keepFormulas) => {
      const spec = Object.fromEntries(
        Object.entries(kinds).map(([name, kind]) => [name, { kind, length: "variable" }]),
      );
      const examples = [first, ...rest].map((row) => toExample(row, spec));
      const written = await write(examples, { format, keepFormulas });
      expect((await read(written.text, { format, kinds })).examples).toEqual(examples);
    });
    return fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe("from a table to a table", () => {
  test("no number is rounded or respelled", async () => {
    const text = 'a,b\n-122.4194155,1234567.89\n1e-60,+49301\n4.50,NA\n007,"-1,5"\n"[1.50,2]",\'=x\n';
    expect(await copy(text)).toBe(text);
    expect(await copy('{"a":37.7749295,"b":[1.50]}\n{"a":1e400,"b":2}', { format: "rows" })).toBe(
      "a,b\n37.7749295,[1.50]\n1e400,[2]\n",
    );
  });

  test("formulas and control characters are still made safe, and stated kinds are checked", async () => {
    expect(await copy("a;b\n=1+1;\x07\n")).toBe(`a,b\n'=1+1,"'""\\u0007"""\n`);
    await expect(copy("a\nx\n", { kinds: { a: "int64" } })).rejects.toThrow(
      'feature "a" has "x", which is not a number',
    );
  });
});
