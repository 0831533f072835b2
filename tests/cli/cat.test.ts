import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture, fixtureJson, fromHex } from "../support/helpers.js";

const traces = fixture("messages/traces.delimited");
const asTraces = "--type GraphExecutionTrace";

test("a message gives TensorFlow's JSON, from a file or from stdin", () => {
  const expected = [fixtureJson("messages/function_def.json")];
  expect(tfproto("cat messages/function_def.binpb --type FunctionDef").json()).toEqual(expected);
  expect(tfproto("cat -t FunctionDef", { input: fixture("messages/function_def.txtpb") }).json()).toEqual(expected);
});

test("--pretty indents JSON, which reads back the same", () => {
  const { out } = tfproto(`cat messages/traces.delimited ${asTraces} --pretty`);
  expect(out).toMatch(/^\{\n {2}"tfdbgContextId": "/);
  expect(tfproto(`cat ${asTraces} --to delimited`, { input: out }).bytes).toEqual(traces);
});

test("a stream goes to a compressed format and back, byte for byte", () => {
  const there = tfproto(`cat messages/traces.delimited ${asTraces} --to text --compression gzip`);
  expect(tfproto(`cat - ${asTraces} --from text --to delimited`, { input: there.bytes }).bytes).toEqual(traces);
});

test.each([
  ["json", '{"step": 1}\n\n{"stpe": 2}\n', /line 3: .*"stpe"/],
  ["binary", fromHex("1a05"), /ends inside a field of 5 bytes, at byte 1 in tensorflow.Event.file_version/],
])("bad %s says what was tried, and where it failed", (format, input, message) => {
  const { status, err } = tfproto(`cat - -t Event --from ${format}`, { input });
  expect([status, err]).toEqual([1, expect.stringContaining(`as tensorflow.Event in ${format} format`)]);
  expect(err).toMatch(message);
  expect(err).not.toMatch(/\n\s+at /);
});
