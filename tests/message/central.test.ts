import { fromText, toText } from "@bufbuild/protobuf/txtpb";
import * as tfproto from "tfproto";
import { DataType, FunctionDef, GraphExecutionTrace, NodeDef_ExperimentalDebugInfo } from "tfproto/tensorflow";
import { TensorMetadata } from "tfproto/tensorflow/tf2xla";
import { OpMetadata } from "tfproto/xla";
import { describe, expect, test } from "vitest";
import { CENTRAL, classesFor } from "../support/classes.js";
import { collect, concat, fixture, fixtureJson, fixtureText, fromHex, memorySink } from "../support/helpers.js";
import { schemaOf } from "../support/schemas.js";

describe.each(Object.entries(CENTRAL))("%s, as TensorFlow wrote it", async (file, typeName) => {
  const { full: T } = await classesFor(typeName);
  const bytes = fixture(`messages/${file}.binpb`);
  const expected = fixtureJson(`messages/${file}.expected.json`);
  const load = () => T.fromBinary(bytes);
  // These come from an XLA that is newer than the TensorFlow which wrote the file.
  const newer = T === OpMetadata ? ["sourceEndLine", "sourceColumn", "sourceEndColumn", "metadataPayload"] : [];

  test("binary", () => {
    expect(T.toJson(load(), { useProtoFieldName: true, alwaysEmitImplicit: true })).toMatchObject(expected.value);
    expect(load()).toEqual(T.fromJson(expected.value));
    const written = T.toBinary(load(), { deterministic: true });
    expect(written).toHaveLength(expected.byteLength);
    // upb does not write map keys in ascending order.
    if (T === FunctionDef) expect(T.fromBinary(written)).toEqual(load());
    else expect(written).toEqual(bytes);
  });

  test("JSON", () => {
    expect(T.toJson(load())).toEqual(fixtureJson(`messages/${file}.json`));
    expect(T.fromJsonString(fixtureText(`messages/${file}.json`))).toEqual(load());
    expect(T.fromJson(fixtureJson(`messages/${file}.json`))).toEqual(load());
  });

  test("text", () => {
    expect(T.equals(fromText(schemaOf(T), fixtureText(`messages/${file}.txtpb`)), load())).toBe(true);
    expect(T.equals(fromText(schemaOf(T), toText(schemaOf(T), load())), load())).toBe(true);
  });

  test("equals sees each field", () => {
    expect(T.equals(load(), load())).toBe(true);
    for (const { localName } of schemaOf(T).fields.filter((field) => !newer.includes(field.localName))) {
      expect(T.equals(load(), { ...load(), [localName]: T.create()[localName] }), localName).toBe(false);
    }
  });

  test("clone", () => {
    const original = load();
    const copy = T.clone(original);
    tfproto.merge(T, original, original);
    tfproto.clear(T, original);
    expect(copy).toStrictEqual(load());
  });

  test("merge", () => {
    expect(tfproto.merge(T, T.create(), load())).toEqual(load());
    expect(tfproto.merge(T, load(), load())).toEqual(T.fromBinary(concat(bytes, bytes)));
    expect(tfproto.mergeFromBinary(T, load(), bytes)).toEqual(T.fromBinary(concat(bytes, bytes)));
  });

  test("framing", async () => {
    const frame = tfproto.encodeLengthDelimited(T, load());
    expect(frame).toHaveLength(bytes.length + (bytes.length < 128 ? 1 : 2));
    expect(await collect(tfproto.readDelimitedStream(T, [frame, frame]))).toEqual([load(), load()]);
  });
});

test("OpMetadata reads bytes of the older version with four fields", () => {
  expect(OpMetadata.fromBinary(fromHex("0a034164641203612f621a046d2e707920ac02"))).toEqual(
    OpMetadata.create({ opType: "Add", opName: "a/b", sourceFile: "m.py", sourceLine: 300 }),
  );
});

test("OpMetadata reads a newer XLA's end line and columns, in fields 17 to 19", () => {
  expect(OpMetadata.fromBinary(fromHex("88010590010698010a"))).toEqual(
    OpMetadata.create({ sourceEndLine: 5, sourceColumn: 6, sourceEndColumn: 10 }),
  );
});

test("ExperimentalDebugInfo appends both lists", () => {
  const T = NodeDef_ExperimentalDebugInfo;
  const info = (name) => T.create({ originalNodeNames: [name], originalFuncNames: [`f${name}`] });
  expect(T.toJson(tfproto.merge(T, info("a"), info("b")))).toEqual({
    originalNodeNames: ["a", "b"],
    originalFuncNames: ["fa", "fb"],
  });
});

test("TensorMetadata keeps an unknown type, and has no shape until one is set", () => {
  const { type, shape } = TensorMetadata.fromBinary(fromHex("08e707"));
  expect([type, shape, tfproto.enumKey(DataType, type)]).toEqual([999, undefined, undefined]);
  expect(tfproto.enumOrDefault(DataType, type)).toBe(DataType.DT_INVALID);
});

test("a stream of traces is written back byte for byte", async () => {
  const bytes = fixture("messages/traces.delimited");
  const out = memorySink();
  await tfproto.writeDelimitedStream(
    GraphExecutionTrace,
    tfproto.readDelimitedStream(GraphExecutionTrace, bytes),
    out.sink,
  );
  expect(out.bytes()).toEqual(bytes);
  const traces = await collect(tfproto.readDelimitedStream(GraphExecutionTrace, bytes));
  expect(traces).toHaveLength(18);
});
