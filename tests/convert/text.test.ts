import { anyPack } from "@bufbuild/protobuf/wkt";
import { fromText, toText } from "tfproto/convert";
import { Event, GraphDef, MetaGraphDef_MetaInfoDef as MetaInfo, TensorProto } from "tfproto/tensorflow";
import { OpMetadata } from "tfproto/xla";
import { expect, test } from "vitest";
import { findFaultyLine } from "../../src/convert/text-fault.js";
import { CENTRAL, classesFor } from "../support/classes.js";
import { fixture, fixtureJson, fixtureText, noise, thrownBy, toBase64 } from "../support/helpers.js";
import { messageFile, readAll } from "../support/message-files.js";
import { schemaOf } from "../support/schemas.js";

test.each(Object.entries(CENTRAL))("%s in TensorFlow's text gives its JSON, also when rewritten", async (name, id) => {
  const { full: type } = await classesFor(id);
  const message = fromText(schemaOf(type), fixtureText(`messages/${name}.txtpb`));
  expect(type.toJson(message)).toEqual(fixtureJson(`messages/${name}.json`));
  expect(fromText(schemaOf(type), toText(schemaOf(type), message))).toEqual(message);
});

test("the messages that release 0.1.0 wrote read whole, with any line ends, and are still written so", async () => {
  const names = ["", "a # tfproto: next message", "", "", "line\n# tfproto: next message\n", ""];
  const name = "messages/written_by_0.1.0.txtpb";
  for (const lineEnd of ["\n", "\r\n", "\r", " \n"]) {
    const messages = await readAll(OpMetadata, `\uFEFF${fixtureText(name).replaceAll("\n", lineEnd)}`);
    expect(messages.map(({ opName }) => opName)).toEqual(names);
    expect(await messageFile(OpMetadata, messages, { format: "text" })).toEqual(fixture(name));
  }
});

test("a comment ends at a bare CR, and C's -nan is a NaN", () => {
  expect(fromText(schemaOf(Event), '# a comment\rwall_time: -nan file_version: "-nan"')).toMatchObject({
    wallTime: Number.NaN,
    what: { value: "-nan" },
  });
});

test("a fault's line counts from the start of the file", () =>
  expect(readAll(Event, "step: 1\n# tfproto: next message\nstpe: 2\n")).rejects.toThrow(
    /line 3: unknown field "stpe"/,
  ));

test("a stray word is found on whichever line it is", () => {
  const lines = fixtureText("graphs/frozen.pbtxt").split("\n").slice(0, 60);
  for (let line = 0; line < lines.length; line++) {
    const text = lines.toSpliced(line, 0, "stray: 1").join("\n");
    expect(thrownBy(() => fromText(schemaOf(GraphDef), text)).message).toContain(
      `line ${line + 1}: unknown field "stray"`,
    );
  }
});

test("finding a fault's line parses little more than the text", () => {
  const sound = 'node {\n  name: "n"\n  attr { key: "T" value { type: DT_FLOAT } }\n}\n'.repeat(2000);
  let parsed = 0;
  const { index } = findFaultyLine(`${sound}stray: 1\n`, (trial) => {
    parsed += trial.length;
    return trial.includes("stray");
  });
  expect(index).toBe(sound.length);
  expect(parsed).toBeLessThan(1.1 * sound.length);
});

test.each(["json", "text"])("in %s, an Any may hold any type that is shipped", async (format) => {
  const message = MetaInfo.create({ anyInfo: anyPack(schemaOf(OpMetadata), OpMetadata.create({ opType: "Add" })) });
  const file = await messageFile(MetaInfo, [message], { format });
  expect(new TextDecoder().decode(file)).toMatch(/"?op_?type"?: ?"Add"/i);
  expect(await readAll(MetaInfo, file)).toEqual([message]);
});

test("large byte arrays are printed whole and in their places, in text format at no cost to the limit", async () => {
  const arrays = [noise(40_000, 1), noise(5, 2), noise(2000, 3), new TextEncoder().encode('"é\u202e\n'.repeat(4000))];
  const tensor = TensorProto.create({ tensorContent: arrays[0], stringVal: arrays.slice(1) });
  const print = (format, maxDecodedBytes) => messageFile(TensorProto, [tensor], { format, maxDecodedBytes });
  expect(JSON.parse(new TextDecoder().decode(await print("json")))).toEqual({
    tensorContent: toBase64(arrays[0]),
    stringVal: arrays.slice(1).map(toBase64),
  });
  const [back] = await readAll(TensorProto, await print("text", 10_000));
  expect([back.tensorContent, ...back.stringVal].map(toBase64)).toEqual(arrays.map(toBase64));
  expect(tensor.tensorContent).toHaveLength(40_000);
});
