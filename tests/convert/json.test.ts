import { Event, Int64List, MetaGraphDef_MetaInfoDef as MetaInfo } from "tfproto/tensorflow";
import { expect, test } from "vitest";
import { reusedChunks, utf8 } from "../support/helpers.js";
import { readAll } from "../support/message-files.js";

const stepsIn = async (source) => (await readAll(Event, source)).map(({ step }) => step);

test.each([
  ["9007199254740993", 9007199254740993n],
  ['"9007199254740993"', 9007199254740993n],
  ["9007199254740993.0", 9007199254740993n],
  ["9.007199254740993e15", 9007199254740993n],
  ["90071992547409930E-1", 9007199254740993n],
  ["-9223372036854775808.0", -(2n ** 63n)],
  ["1e3", 1000n],
])("the 64-bit integer %s is exact", async (spelling, value) => {
  expect(Event.fromJsonString(`{"step":${spelling}}`).step).toBe(value);
  expect(await readAll(Int64List, `{"value": [1, ${spelling}]}`)).toMatchObject([{ value: [1n, value] }]);
});

test.each(["9223372036854775808", "1e19", "4503599627370496.5", "1.00000000000000000001", "1e-400"])(
  "%s is refused for a 64-bit integer, with its line",
  (spelling) => expect(readAll(Event, `{\n"step": ${spelling}}`)).rejects.toThrow(/line 2: .*Event.step/),
);

test("a double keeps a long spelling's nearest value", () => {
  expect(Event.fromJsonString('{"wallTime": 9007199254740993.0}').wallTime).toBe(2 ** 53);
});

test("an integer is exact inside an Any, and inside an Any in that", async () => {
  const event = '{"step": 9007199254740993, "@type": "x/tensorflow.Event"}';
  const [outer] = await readAll(MetaInfo, `{"anyInfo": {"@type": "x/google.protobuf.Any", "value": ${event}}}`);
  const [plain] = await readAll(MetaInfo, `{"anyInfo": ${event}}`);
  expect(Event.fromBinary(plain.anyInfo.value).step).toBe(9007199254740993n);
  expect(outer.anyInfo.value.slice(-plain.anyInfo.value.length)).toEqual(plain.anyInfo.value);
});

test.each([
  '{"step":1}\n{"step":2}\n',
  '{"step":1}{"step":2}',
  '{\n  "step": 1\n}\n{\n  "step": 2\n}\n',
  '\uFEFF\r\n{"step": 1}\r\n\r\n  \r\n\uFEFF{"step": "2"}',
  '{\r"step": 1\r}\r{"step": 2}',
  '{"step":1,"fileVersion":"}{\\"\\\\"} {"step":2}',
])("%j is two messages, in any chunks", async (text) => {
  expect(await stepsIn(text)).toEqual([1n, 2n]);
  expect(await readAll(Event, reusedChunks(utf8(text), 1), { format: "json" })).toHaveLength(2);
});

test("a long line may span many chunks", async () => {
  const value = "é".repeat(100_000);
  const source = reusedChunks(utf8(`{"fileVersion": "${value}"}\n`.repeat(2)), 4099);
  expect((await readAll(Event, source)).map(({ what }) => what.value)).toEqual([value, value]);
});

test.each([
  ['{"step": 1}\n\n{"stpe": 2}\n', /line 3: .*"stpe"/],
  ['{\n"step": 1,\n"wallTime" 2\n}', /line 3: the JSON is not valid/],
  ['{"summary": {"value": [\n{"tag": "a"},\n{"tag": 5}\n]}}', /line 3: .*tag/],
  ['{"step": 1}\n{"fileVersion": "cut\n{"step": 3}\n', /line 2: /],
  ['[{"step": 1}]', /not an array/],
  [Buffer.from('\uFEFF{"step": 1}', "utf16le"), /UTF-16/],
  [`{"summary": ${"[".repeat(100_000)}`, /line 1: .* the end of the text/],
])("a fault is named, with its line: %#", (source, message) =>
  expect(readAll(Event, source, { format: "json" })).rejects.toThrow(message),
);
