import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { formatRow, toExample } from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import { FeaturePicker } from "../../src/dataset/tables/picker.js";
import { RowReader } from "../../src/dataset/tables/read.js";
import { writeRows } from "../../src/dataset/tables/write.js";
import { writeBatched } from "../../src/io/batch-writer.js";
import { collect, listening, memorySink, reusedChunks, utf8 } from "../support/helpers.js";

async function read(content, { format = "csv", isPipe = false, features, chunkSize = 1 << 16, ...rest } = {}) {
  const bytes = typeof content === "string" ? utf8(content) : content;
  const file = { name: "in", source: { [Symbol.iterator]: () => reusedChunks(bytes, chunkSize) } };
  const options = listening({ picker: new FeaturePicker(features), ...rest });
  const reader = new RowReader([{ file, format, isPipe }], options);
  await reader.chooseKinds(() => {});
  const examples = await collect(reader);
  return { examples, rows: examples.map(formatRow), warnings: options.warnings.map(({ message }) => message) };
}

async function write(rows, { format = "csv", ...rest } = {}) {
  const out = memorySink();
  const options = listening({ format, ...rest });
  async function* examples() {
    for (const row of rows) yield toExample(row);
  }
  await writeBatched(out.sink, (writer) => writeRows(examples(), [writer], options));
  return { text: Buffer.from(out.bytes()).toString(), warnings: options.warnings.map(({ message }) => message) };
}

const USE_SPEC = "--spec can make it an int64 or a string";
const column = (...cells) => `x\n${cells.join("\n")}\n`;

describe("reading CSV", () => {
  const CLEAN = 'id,mass,note\n1,2.5,"a, b"\n2,,"two\nlines"\n3,4,é\n';
  const ROWS = ['{"id":1,"mass":2.5,"note":"a, b"}', '{"id":2,"note":"two\\nlines"}', '{"id":3,"mass":4.0,"note":"é"}'];

  test.each([
    ["as it is", CLEAN],
    ["with a byte order mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["with CR", CLEAN.replaceAll("\n", "\r")],
    ["with mixed line ends, and none at the end", 'id,mass,note\n1,2.5,"a, b"\r\n2,,"two\nlines"\r\n3,4,é'],
    ["with semicolons", 'id;mass;note\n1;2.5;a, b\n2;;"two\nlines"\n3;4;é\n'],
    ["with tabs", 'id\tmass\tnote\n1\t2.5\ta, b\n2\t\t"two\nlines"\n3\t4\té\n'],
    ["with a space after each comma", 'id, mass, note\n1, 2.5, "a, b"\n2, , "two\nlines"\n3, 4, é\n'],
    ["with a space after some commas", 'id, mass, note\n1, 2.5,"a, b"\n2,,"two\nlines"\n3,4, é\n'],
    ["with blank lines", `\n \n${CLEAN.replace("\n2", "\n\n  \n2")}\n,,\n`],
    ["with every cell quoted", '"id","mass","note"\n"1","2.5","a, b"\n"2","","two\nlines"\n"3","4","é"\n'],
    ["with an empty last column", 'id ,mass,note,\n1, 2.5 ,"a, b",\n2,,"two\nlines",\n3,4,é,\n'],
    ["below Excel's sep= line", 'sep=;\r\nid;mass;note\r\n1;2.5;a, b\r\n2;;"two\nlines"\r\n3;4;é\r\n'],
    ["as R saves it", '"","id","mass","note"\n"1",1,2.5,"a, b"\n"2",2,NA,"two\nlines"\n"3",3,4,"é"\n'],
    ["gzipped", gzipSync(CLEAN)],
  ])("a table %s gives the same rows, in chunks of any size", async (_, content) => {
    for (const chunkSize of [1, 1 << 16]) expect((await read(content, { chunkSize })).rows).toEqual(ROWS);
  });

  test.each([
    [["1", "2.5"], "1.0"],
    [["1", "dog"], '"1"'],
    [["NA", "DE"], '"NA"'],
    [["NA"], '"NA"'],
    [['"[1,2]"', "NA"], "[1,2]"],
    [["1.50", "dog"], '"1.50"'],
    [["007", "12"], '"007"'],
    [["+4930123"], '"+4930123"'],
    [["9007199254740993"], "9007199254740993"],
    [["9223372036854775808", "1"], '"9223372036854775808"'],
    [["-inf", "1"], '{"float":"-Infinity"}'],
    [['"[1,2]"', "[0.5]"], "[1.0,2.0]"],
    [["[1]", "see above"], '"[1]"'],
    [["[deleted]"], '"[deleted]"'],
    [['"{""b64"":""/wA=""}"', "dog"], '{"b64":"/wA="}'],
    [['"1,2"', "dog"], '"1,2"'],
  ])("in a column of %j, the first is %s", async (cells, json) => {
    expect((await read(column(...cells))).rows[0]).toBe(`{"x":${json}}`);
  });

  test("the last row of a file chooses a kind too, and on a pipe it is an error", async () => {
    const text = `id,n\n${"a,1\n".repeat(1000)}b,0.5\n`;
    expect((await read(text)).rows[0]).toBe('{"id":"a","n":1.0}');
    await expect(read(text, { isPipe: true })).rejects.toThrow('in: line 1002, column 2: feature "n" has 0.5');
  });

  test.each([
    ["Sales\na,b\n1,2\n", "line 2: this row has 2 cells, but the header on line 1 has 1; the first line must name"],
    ["Sales\nof May\na;b\n1;2\n", "line 3: this row has 2 cells, but the header on line 1 has 1; the first line"],
    ["Sales,,\n,,\na,b,c\n1,2,3\n", 'line 3: column 2 has "b", but no name on line 1; the first line must name'],
    ["a,b,a\n1,2,3\n", 'line 1: columns 1 and 3 are both named "a"'],
    ['a,b\n"x\ny",2\n3\n', "line 4: this row has 1 cell, but the header on line 1 has 2"],
    ["a,b\n1,2\n1,2,5\n", "such as a decimal comma, needs quotes"],
    ["a;b\n1;2\n1;2,5\n", 'line 3: column "b" has "2,5", which looks like a number with a comma in it'],
    ['a,b\n1,"1,234.5"\n', "remove the commas between thousands"],
    ['a,b\n1,2\n3,"x\n4,y\n', "line 3: a quote is never closed"],
    ['a,b\n1,"x"y\n', "line 2: a quoted cell goes on after its closing quote"],
    [Buffer.from("a\nx\ncaf\xe9\n", "latin1"), "line 3: the text is not UTF-8"],
    [Buffer.from("\uFEFFa\tb\n1\t2\n", "utf16le"), "line 1: the file is UTF-16; save it as CSV in UTF-8"],
    [Buffer.from("a\tb\n1\t2\n", "utf16le"), "or it is UTF-16"],
    ["PK\x03\x04\x14\x00", "the file is binary, as a workbook is"],
    ["a,b\n1,1e39\n", 'line 2, column 2: feature "b" has 1e39, which is not a 32-bit float'],
  ])("%j is refused", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test.each([
    [column("1", "2", "n/a"), 'column "x" has numbers, but is read as text because of "n/a" on line 4'],
    [column("NULL", "2", "NULL"), 'column "x" has numbers, but is read as text because of "NULL" on line 2'],
    [column("NA", "2", "NA"), 'column "x" has numbers, so it is missing where it has "NA" on line 2'],
    [column("1700000000.5"), `line 2: feature "x" is a 32-bit float, which rounds 1700000000.5; ${USE_SPEC}`],
    [column("1", "[123456790.0]"), `line 3: feature "x" is a 32-bit float, which rounds 123456790.0; ${USE_SPEC}`],
    [column("[0.1 0.2]"), 'column "x" has lists that are not JSON and so stay text, such as "[0.1 0.2]" on line 2'],
    [column("['a']"), `column "x" has lists that are not JSON and so stay text, such as "['a']" on line 2`],
    [
      "a;b;c\n1.234;1.234;x\n12;1.5;y\n",
      'column "a" is read with a decimal point, as in "1.234" on line 2; if that is between thousands, give --decimal-comma',
    ],
    ["a,b\n", "the file has a header, but no rows"],
    [column("dog "), 'column "x" keeps the spaces around its text, as in "dog " on line 2'],
    [",a\n0,1\n", "the first column is left out, because it has no name"],
    ["5.1,dog\n4.9,cat\n", "line 1 is taken as the names of the columns, although 5.1 looks like a value"],
    ["a,b\n,\n1,2\n", "left out 1 row with no values"],
  ])("%j gets a warning", async (content, message) => {
    expect((await read(content)).warnings).toEqual([`in: ${message}`]);
  });

  test("commas in the names and in the numbers do not make the comma the separator", async () => {
    const { rows, warnings } = await read("mass, kg;size, cm\n1,5;2,5\n", { decimalComma: true });
    expect(rows).toEqual(['{"mass, kg":1.5,"size, cm":2.5}']);
    expect(warnings).toEqual([expect.stringContaining('the separator is taken to be ";", although "," fits too')]);
    expect((await read("a,b,c\td\nx,y,z\t1\n", { format: "tsv" })).rows).toEqual(['{"a,b,c":"x,y,z","d":1}']);
  });

  test("a quote that takes rows of a TSV file into one cell gets a warning", async () => {
    const { warnings } = await read('text\tlabel\n"So good\t1\nbad\t0\nso-so"\t1\n', { format: "tsv" });
    expect(warnings).toEqual([expect.stringContaining("a quote joins lines 2 to 4 into one row")]);
  });

  test("decimal commas are read on request", async () => {
    const { rows } = await read("a;b\n1.234,5;1.234\n-0,25;7\n", { decimalComma: true });
    expect(rows).toEqual(['{"a":1234.5,"b":1234}', '{"a":-0.25,"b":7}']);
  });

  test("a spec gives kinds and checks lengths", async () => {
    const spec = { zip: { kind: "string" }, ok: { kind: "int64" }, xy: { kind: "float", length: 2 } };
    const text = 'zip,ok,xy\n10115,TRUE,"[1,2]"\n';
    expect((await read(text, { spec })).rows).toEqual(['{"ok":1,"xy":[1.0,2.0],"zip":"10115"}']);
    await expect(read(`${text}1,0,[1]\n`, { spec })).rejects.toThrow('line 3, column 3: feature "xy": expected 2');
  });

  test("columns that are not picked are not read", async () => {
    expect((await read("a;b;b;\n1;2,5;3;4\n", { features: ["a"] })).rows).toEqual(['{"a":1}']);
  });
});

describe("reading JSON rows", () => {
  test("rows may be indented, and a feature that is not picked may be anything", async () => {
    const text = '\uFEFF{"a":1,"meta":{"x":[[]]}}\r\n\r\n{\n  "a": 0.5\n}\n';
    expect((await read(text, { format: "rows", features: ["a"] })).rows).toEqual(['{"a":1.0}', '{"a":0.5}']);
  });

  test("an empty file, as a failed export leaves, gets a warning", async () => {
    expect((await read("\n", { format: "rows" })).warnings).toEqual(["in: the file is empty"]);
  });

  test("a value that its feature's kind changes gets one warning, on a pipe too", async () => {
    const text = `${'{"t":0.5,"m":"x"}\n'.repeat(1000)}${'{"t":1700000001,"m":7}\n'.repeat(2)}`;
    expect((await read(text, { format: "rows", isPipe: true })).warnings).toEqual([
      `in: line 1001: feature "t" is a 32-bit float, which rounds 1700000001; ${USE_SPEC}`,
      'in: line 1001: feature "m" has text in other places, so 7 becomes text too',
    ]);
  });

  test.each([
    ['{"a":1}\n\n{"a":[[1]]}\n', 'in: line 3: feature "a" has a list in a list'],
    ['{"a":1,"answers":{"text":["x"]}}', "features do not nest; --features can name the others, to leave it out"],
    ['{"a":1}\n{"a":\n', "in: line 2: the text is not valid JSON"],
    ['[{"a":1}]', "in: line 1: expected a JSON object for each row, and not an array"],
  ])("%j is refused", async (text, message) => {
    await expect(read(text, { format: "rows" })).rejects.toThrow(message);
  });
});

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
    expect((await write(rows)).text).toBe('"[""\\u001b""]"\n"[""\\u001b[2J\\u009b""]"\n');
    expect((await write(rows, { format: "rows" })).text).toBe('{"\\u001b":"\\u001b[2J\\u009b"}\n');
  });

  test("text that would come back as numbers gets a warning", async () => {
    expect((await write([{ a: "1", b: "007" }, { a: "NA" }])).warnings).toEqual([
      expect.stringContaining('feature "a" is text'),
    ]);
  });

  test("a feature that the header lacks is an error", async () => {
    const rows = [...Array(1000).fill({ a: 1n }), { b: 1n }];
    await expect(write(rows)).rejects.toThrow(/feature "b" is not in .* \(record 1000\)/);
  });

  const pieces = ["a", ",", ";", "\t", "|", '"', "\n", "\r", " ", "[1]", '["a"]', "\uFEFF", "\x00", "é", "=", "{"];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 4 });
  const bytes = fc.oneof(text, fc.constant(Uint8Array.of(255)));
  const valuesOf = (value) => fc.oneof(value, fc.array(value, { minLength: 1, maxLength: 3 }));
  const kinds = fc.constantFrom(...[bytes, bytes, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.float()].map(valuesOf));
  const tables = fc
    .dictionary(text, kinds, { minKeys: 1, maxKeys: 3 })
    .chain((columns) => fc.tuple(fc.record(columns), fc.array(fc.record(columns, { requiredKeys: [] }))))
    .map(([first, rest]) => [first, ...rest]);

  test.each(["csv", "tsv", "rows"])("Examples come back equal from %s", (format) => {
    const property = fc.asyncProperty(tables, async (rows) => {
      const written = await write(rows, { format, keepFormulas: true });
      expect((await read(written.text, { format })).examples).toEqual(rows.map((row) => toExample(row)));
    });
    return fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
