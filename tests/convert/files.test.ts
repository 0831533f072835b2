import { gzipSync } from "node:zlib";
import { readDelimitedStream } from "tfproto";
import { readMessageFile, writeMessageFile } from "tfproto/convert";
import { OpMetadata as MiniOpMetadata } from "tfproto/mini/xla";
import { FunctionDef, GraphDef, GraphExecutionTrace } from "tfproto/tensorflow";
import { HloModuleProto, OpMetadata } from "tfproto/xla";
import { expect, test } from "vitest";
import {
  collect,
  collectUntilError,
  concat,
  fixture,
  fixtureJson,
  fromHex,
  listening,
  memorySink,
  reusedChunks,
} from "../support/helpers.js";
import { messageFile, readAll } from "../support/message-files.js";

const stream = fixture("messages/traces.delimited");
const traces = await collect(readDelimitedStream(GraphExecutionTrace, stream));
const STREAM_FORMATS = ["delimited", "json", "text", "tfrecord"];

test.each(["binpb", "json", "txtpb"])("TensorFlow's .%s is told by its content, whatever its name", async (ending) => {
  const source = fixture(`messages/function_def.${ending}`);
  for (const name of ["f", "f.pb", "f.json", "f.pbtxt", "f.delimited", "f.tfrecord"]) {
    const messages = await readAll(FunctionDef, { name, source });
    expect(messages.map((message) => FunctionDef.toJson(message))).toEqual([fixtureJson("messages/function_def.json")]);
  }
});

test.each(STREAM_FORMATS)("a stream survives %s byte for byte, gzipped or not, in any chunks", async (format) => {
  for (const compression of ["none", "gzip"]) {
    const file = await messageFile(GraphExecutionTrace, traces, { format, compression });
    const read = await readAll(GraphExecutionTrace, reusedChunks(file, 97));
    expect(await messageFile(GraphExecutionTrace, read, { format: "delimited" })).toEqual(stream);
  }
});

test.each(STREAM_FORMATS)("%s keeps the count of empty messages, and of none", async (format) => {
  for (const names of [[], [""], ["", "a"], ["a", ""], ["", "", ""]]) {
    const messages = names.map((opName) => OpMetadata.create({ opName }));
    expect(await readAll(OpMetadata, await messageFile(OpMetadata, messages, { format }), { format })).toEqual(
      messages,
    );
  }
});

test("every gzip member is read", async () => {
  const source = concat(gzipSync(stream), gzipSync(stream));
  for (const format of [undefined, "delimited"])
    expect(await readAll(GraphExecutionTrace, source, { format })).toHaveLength(36);
});

test("the messages before a cut come before the error, which names the file", async () => {
  const file = { name: "cut.delimited", source: stream.subarray(0, -1) };
  expect(await collectUntilError(readMessageFile(GraphExecutionTrace, file))).toMatchObject({
    items: traces.slice(0, -1),
    error: { code: "truncated", file: "cut.delimited" },
  });
});

test("bytes that read in two formats are refused, unless the name or the option decides", async () => {
  // An op_type of 32 characters; or a frame of 10 bytes with source lines, and one of 22 with an op_name.
  const source = fromHex(`0a${"2001".repeat(5)}161214${"61".repeat(20)}`);
  await expect(readAll(OpMetadata, source)).rejects.toMatchObject({
    reason: "cannot tell the format (it could be binary or delimited)",
  });
  expect(await readAll(OpMetadata, { name: "a.pb", source })).toHaveLength(1);
  expect(await readAll(OpMetadata, source, { format: "delimited" })).toHaveLength(2);
});

test("an empty file is warned of, unless its format is a stream", async () => {
  for (const [format, codes] of [
    ["binary", ["empty-file"]],
    ["json", ["empty-file"]],
    [undefined, ["empty-file"]],
    ["delimited", []],
  ]) {
    const options = listening({ format });
    await readAll(OpMetadata, "", options);
    expect(options.warnings.map(({ code }) => code)).toEqual(codes);
  }
});

test("binary takes exactly one message, and otherwise writes nothing", async () => {
  for (const messages of [[], traces]) {
    const out = memorySink();
    await expect(writeMessageFile(GraphExecutionTrace, messages, out.sink, { format: "binary" })).rejects.toThrow(
      /binary holds one message/,
    );
    expect(out.bytes()).toHaveLength(0);
  }
});

test("wrong arguments are named", async () => {
  await expect(readAll(MiniOpMetadata, "")).rejects.toThrow(/full message class/);
  await expect(readAll(OpMetadata, "", { format: "yaml" })).rejects.toThrow(/binary, delimited, json/);
  await expect(messageFile(OpMetadata, OpMetadata.create(), { format: "json" })).rejects.toThrow(/iterable/);
  await expect(messageFile(OpMetadata, [], { format: "json", compression: "zlib" })).rejects.toThrow(/TFRecord/);
});

test("an ordinary JAX dump goes to JSON and back with nothing dropped", async () => {
  const [module] = await readAll(HloModuleProto, fixture("hlo/jax_optimized.module.binpb"));
  const options = listening({ format: "json" });
  const [back] = await readAll(HloModuleProto, await messageFile(HloModuleProto, [module], options));
  expect([HloModuleProto.toBinary(back).length, options.warnings]).toEqual([
    HloModuleProto.toBinary(module).length,
    [],
  ]);
});

test("a newer XLA's original values are kept in binary, and JSON says that it drops them", async () => {
  const source = fixture("hlo_newer/origin_tuple.binpb");
  const modules = await readAll(HloModuleProto, source);
  expect(await messageFile(HloModuleProto, modules, { format: "binary" })).toEqual(source);
  const options = listening({ format: "json" });
  await messageFile(HloModuleProto, modules, options);
  expect(options.warnings).toMatchObject([{ code: "unknown-fields", message: expect.stringContaining("newer XLA") }]);
});

test("maxDecodedBytes counts what would be built, and what printing would take", async () => {
  const graph = GraphDef.create({ node: Array(5000).fill({ name: "a" }) });
  const tooLarge = { code: "too-large", message: expect.stringContaining("maxDecodedBytes (100000)") };
  for (const format of ["binary", ...STREAM_FORMATS]) {
    const file = await messageFile(GraphDef, [graph], { format });
    await expect(readAll(GraphDef, file, { format, maxDecodedBytes: 1e5 })).rejects.toMatchObject(tooLarge);
  }
  for (const format of ["json", "text"])
    await expect(messageFile(GraphDef, [graph], { format, maxDecodedBytes: 1e5 })).rejects.toMatchObject(tooLarge);
});
