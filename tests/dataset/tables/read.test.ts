import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { FLAG_WORDING } from "../../../src/cli/commands/cat/plain-rows.js";
import { RowReader } from "../../../src/dataset/tables/read.js";
import { Example } from "../../../src/gen/tensorflow/core/example/example_mini.js";
import { readMessages } from "../../../src/tfrecord/index.js";
import { collect, fixture, utf8 } from "../../support/helpers.js";

import { read } from "../../support/tables.js";

const column = (...cells) => `x\n${cells.join("\n")}\n`;

describe("reading CSV", () => {
  const CLEAN = 'id,mass,note\n1,2.5,"a, b"\n2,,"two\nlines"\n3,4,é\n';
  const endingIn = (end) => CLEAN.replace(/(?<!two)\n/g, end);
  const ROWS = ['{"id":1,"mass":2.5,"note":"a, b"}', '{"id":2,"note":"two\\nlines"}', '{"id":3,"mass":4.0,"note":"é"}'];

  test.each([
    ["as it is", CLEAN],
    ["with a byte order mark and CRLF", `\uFEFF${endingIn("\r\n")}`],
    ["with CR", endingIn("\r")],
    ["with the doubled CR that Python leaves on Windows", endingIn("\r\r\n")],
    ["with mixed line ends, and none at the end", 'id,mass,note\n1,2.5,"a, b"\r\n2,,"two\nlines"\r\n3,4,é'],
    ["with semicolons", 'id;mass;note\n1;2.5;a, b\n2;;"two\nlines"\n3;4;é\n'],
    ["with tabs", 'id\tmass\tnote\n1\t2.5\ta, b\n2\t\t"two\nlines"\n3\t4\té\n'],
    ["with a space after each comma", 'id, mass, note\n1, 2.5, "a, b"\n2, , "two\nlines"\n3, 4, é\n'],
    ["with a space after some commas", 'id, mass, note\n1, 2.5,"a, b"\n2,,"two\nlines"\n3,4, é\n'],
    ["with blank lines", `\n \n${CLEAN.replace("\n2", "\n\n  \n2")}\n`],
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
    [["17031832200.0", '""', "1.7e10"], "17031832200"],
    [["9007199254740993.0"], "9007199254740993"],
    [["4.0", "5.0"], "4.0"],
    [["-122.4194155"], "-122.41942"],
    [["1234567.9"], "1234567.9"],
    [["3.4028234663852886e+38"], "3.4028235e+38"],
    [["-9223372036854775808"], "-9223372036854775808"],
    [["-4294967297"], "-4294967297"],
    [["'=1+1"], '"=1+1"'],
    [["'tis"], `"'tis"`],
    [['"a\r\nb\rc\r"'], '"a\\r\\nb\\rc\\r"'],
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
    await expect(read(text, { isPipe: true })).rejects.toThrow(
      'in: line 1002: feature "n" has 0.5, which is not an int64; give --kind n=float',
    );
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
    [column("1e39"), '"x" (1e39 would become Infinity)'],
    [column("0.5", "1e-60"), '"x" (1e-60 would become 0)'],
    [column("1e-400"), '"x" (1e-400 would become 0)'],
    [column("0.5", "9007199254740993"), '"x" (9007199254740993 would become 9007199254740992)'],
    [column("[1700000000.25]"), '"x" (1700000000.25 would become 1700000000)'],
    [
      "a,b c,d\n1234567.89,300000.01,0.1\n",
      "give --kind a=string --kind 'b c=string' to keep every digit as text, or --kind a=float",
    ],
    [
      "5.1,dog\n4.9,cat\n",
      'line 1: the first line has the number "5.1", so it may be a row and not a header; give --names',
    ],
    ["Ann,30,31\nBo,4,5\n", "may be a row and not a header"],
    [",a\nRed oak,1\n", 'line 2: column 1 has "Red oak", but no name on line 1, and it does not count the rows'],
    [",a\n0,1\n2,1\n", "line 3: column 1 has"],
    ['"x","y"\n"1",10,"a"\n', "R's row names, give --names with one more name"],
    ["tags\nred;blue\ngreen;red\n", "if the table has one column, a first line such as sep=, states the separator"],
    ["mass, kg;size, cm\n1,5;2,5\n", 'both ";" and "," could separate the cells'],
    ["a;b\n1.234;x\n12;y\n", "may have its point between thousands; give --decimal-comma if so, and --kind a=float"],
    [column("hello", '"[""yes""]"'), "give --kind x=string if it is text, or --kind x=bytes if it is a list"],
    ['text\tlabel\n"So good\t1\nbad\t0\nso-so"\t1\n', "line 2: a quote joins lines 2 to 4 into one row"],
  ])("%j is refused", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test.each([
    [column("1", "2", "?"), 'column "x" has numbers, but is read as text because of "?" on line 4'],
    ["a,b\n", "the file has a header, but no rows"],
    ["a,b\n,\n1,2\n", "kept 1 row with no values"],
  ])("%j gets a warning", async (content, message) => {
    expect((await read(content)).warnings).toEqual([`in: ${message}`]);
  });

  test("commas in the names and in the numbers do not make the comma the separator", async () => {
    const { rows } = await read("mass, kg;size, cm\n1,5;2,5\n", { decimalComma: true });
    expect(rows).toEqual(['{"mass, kg":1.5,"size, cm":2.5}']);
    expect((await read("a,b,c\td\nx,y,z\t1\n", { format: "tsv" })).rows).toEqual(['{"a,b,c":"x,y,z","d":1}']);
  });

  test.each(["NA", "N/A", "n/a", "#N/A", "null", "NULL", "None"])("%s is missing only among numbers", async (mark) => {
    const { rows, warnings } = await read(`n,t\n${mark},${mark}\n1,x\n`);
    expect([rows, warnings]).toEqual([[`{"t":"${mark}"}`, '{"n":1,"t":"x"}'], []]);
  });

  test.each([
    ["a blank line in one column is a gap", "x\n4\n\n7\n\n", {}, ['{"x":4}', "{}", '{"x":7}']],
    ["years are names", "land,2019,2020\nNO,1,2\n", {}, ['{"2019":1,"2020":2,"land":"NO"}']],
    ["names replace a missing header", "1,2\n", { names: ["a", "b"] }, ['{"a":1,"b":2}']],
    ["names may repeat the header", "7,9\n1,2\n", { names: ["7", "9"] }, ['{"7":1,"9":2}']],
    ["names complete the header", ",b\noak,2\n", { names: ["a", "b"] }, ['{"a":"oak","b":2}']],
    ["names add R's row names", '"b"\n"oak",2\n', { names: ["a", "b"] }, ['{"a":"oak","b":2}']],
    ["sep= keeps one column whole", "sep=,\nt\na;b\nc;d\n", {}, ['{"t":"a;b"}', '{"t":"c;d"}']],
    ["a stated float is rounded", column("1234567.89", "NA"), { kinds: { x: "float" } }, ['{"x":1234567.9}', "{}"]],
    [
      "a stated integer has any spelling",
      column("007", "True", "2.0"),
      { kinds: { x: "int64" } },
      ['{"x":7}', '{"x":1}', '{"x":2}'],
    ],
    ["a stated string is no list", column("[]", "NA"), { kinds: { x: "string" } }, ['{"x":"[]"}', '{"x":"NA"}']],
  ])("%s", async (_, content, settings, rows) => {
    expect((await read(content, settings)).rows).toEqual(rows);
  });

  test("an unclosed quote is refused before the rest of the file is read", async () => {
    const lines = utf8("1,0\n".repeat(1 << 14));
    function* endless() {
      yield utf8('a,b\n"x,1\n');
      for (;;) yield lines;
    }
    const file = { name: "in", source: endless() };
    const reader = new RowReader([{ file, format: "csv", isPipe: false }], { ...FLAG_WORDING, wants: () => true });
    await expect(reader.chooseKinds(() => {})).rejects.toThrow("in: line 2: a quote is not closed within");
  });

  test("decimal commas are read on request", async () => {
    const { rows } = await read("a;b\n1.234,5;1.234\n-0,25;7\n", { decimalComma: true });
    expect(rows).toEqual(['{"a":1234.5,"b":1234}', '{"a":-0.25,"b":7}']);
  });

  test("a spec gives kinds and checks lengths", async () => {
    const spec = { zip: { kind: "string" }, ok: { kind: "int64" }, xy: { kind: "float", length: 2 } };
    const text = 'zip,ok,xy\n10115,TRUE,"[1,2]"\n';
    expect((await read(text, { spec })).rows).toEqual(['{"ok":1,"xy":[1.0,2.0],"zip":"10115"}']);
    await expect(read(`${text}1,0,[1]\n`, { spec })).rejects.toThrow('line 3: feature "xy": expected 2');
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

  test("rows may differ in their names, order and spaces", async () => {
    const text = '{"a":1,"b":"x"}\n{"a":2}\n{"b":"y","a":3}\n{"b": null, "a": [4, 5]}\n{"b":  "z"}\n{}\n';
    const rows = ['{"a":1,"b":"x"}', '{"a":2}', '{"a":3,"b":"y"}', '{"a":[4,5]}', '{"b":"z"}', "{}"];
    expect((await read(text, { format: "rows" })).rows).toEqual(rows);
  });

  test("numbers that become text get a warning", async () => {
    const { rows, warnings } = await read('{"m":"x"}\n{"m":7.50}\n', { format: "rows" });
    expect([rows[1], warnings]).toEqual(['{"m":"7.50"}', [expect.stringContaining("its numbers become text")]]);
  });

  test("an empty file, as a failed export leaves, gets a warning", async () => {
    expect((await read("\n", { format: "rows" })).warnings).toEqual(["in: the file is empty"]);
  });

  test("a late number that a float would change is refused on a pipe too", async () => {
    const text = `${'{"t":0.5}\n'.repeat(1000)}{"t":1700000001}\n`;
    await expect(read(text, { format: "rows", isPipe: true })).rejects.toThrow(
      'in: line 1001: feature "t" has 1700000001, which a 32-bit float would change; give --kind t=string, or',
    );
  });

  test.each([
    ['{"a":1}\n\n{"a":[[1]]}\n', 'in: line 3: feature "a" has a list in a list'],
    ['{"a":1,"answers":{"text":["x"]}}', "features do not nest; --features can name the others, to leave it out"],
    ['{"a":1}\n{"a":\n', "in: line 2: the text is not valid JSON"],
    ['{"a":1,"b":2}\n{"b":1,"b":2}', "Duplicate key"],
    ['{"a":01}', "not valid JSON"],
    ['{"a":[1,,2]}', "not valid JSON"],
    ['{"a":1,}', "not valid JSON"],
    ['[{"a":1}]', "in: line 1: expected a JSON object for each row, and not an array"],
  ])("%j is refused", async (text, message) => {
    await expect(read(text, { format: "rows" })).rejects.toThrow(message);
  });
});

describe("tables that 0.2.0 wrote", () => {
  const saved = (name) => fixture(`datasets/written_by_0.2.0/${name}`);
  const recordsOf = (name) => collect(readMessages(Example, saved(name)));

  test.each([
    ["table.csv", "csv"],
    ["table.tsv", "tsv"],
    ["table.rows.jsonl", "rows"],
  ])("%s gives the records that it was made from", async (name, format) => {
    expect((await read(saved(name), { format })).examples).toEqual(await recordsOf("table.tfrecord"));
  });

  test("a column of plain text and lists needs the kind that the error gives", async () => {
    await expect(read(saved("mixed.csv"))).rejects.toThrow("--kind text=bytes if it is a list");
    const { examples } = await read(saved("mixed.csv"), { kinds: { text: "bytes" } });
    expect(examples).toEqual(await recordsOf("mixed.tfrecord"));
  });
});
