import * as tfproto from "tfproto";
import { HloComputationProto as T } from "tfproto/mini/xla";
import { describe, expect, test } from "vitest";
import { classesFor } from "../support/classes.js";
import { collect, concat, fixture, fromHex, thrownBy } from "../support/helpers.js";

/** A hundred empty instructions, which take over 100 KB as objects. */
const body = fromHex("1200".repeat(100));
const frame = concat(fromHex("c801"), body);

describe.each(
  Object.entries({
    fromBinary: (options) => T.fromBinary(body, options),
    parseFrom: (options) => tfproto.parseFrom(T, body, options),
    mergeFromBinary: (options) => tfproto.mergeFromBinary(T, T.create(), body, options),
    mergeLengthDelimited: (options) => tfproto.mergeLengthDelimited(T, T.create(), frame, options),
    mergeDelimitedFrom: (options) => tfproto.mergeDelimitedFrom(T, T.create(), new tfproto.ByteInput(frame), options),
    decodeLengthDelimited: (options) => tfproto.decodeLengthDelimited(T, frame, options),
    decodeDelimited: (options) => [...tfproto.decodeDelimited(T, frame, options)],
    parseDelimitedFrom: (options) => tfproto.parseDelimitedFrom(T, new tfproto.ByteInput(frame), options),
    readDelimitedStream: (options) => collect(tfproto.readDelimitedStream(T, frame, options)),
    DelimitedDecoder: (options) => new tfproto.DelimitedDecoder(T, () => {}, options).push(frame),
    DelimitedDecoderStream: (options) =>
      collect(new Blob([frame]).stream().pipeThrough(new tfproto.DelimitedDecoderStream(T, options))),
  }),
)("%s", (_, call) => {
  const run = async (maxDecodedBytes) => call({ maxDecodedBytes });

  test("keeps to maxDecodedBytes, and names it", async () => {
    await run(1e6);
    await expect(run(1e5)).rejects.toMatchObject({
      code: "too-large",
      detail: "the decoded message exceeds maxDecodedBytes (100000)",
      path: expect.stringMatching(/^xla\.HloComputationProto\.instructions\[\d+\]$/),
    });
  });

  test("refuses a limit that is no number", () => expect(run(NaN)).rejects.toThrow(RangeError));
});

test("each frame has the whole limit to itself", () => {
  const frames = concat(...Array(20).fill(frame));
  expect([...tfproto.decodeDelimited(T, frames, { maxDecodedBytes: 1e6 })]).toHaveLength(20);
});

test("the content of bytes is not counted", async () => {
  const { mini } = await classesFor("tensorflow.TensorProto");
  const bytes = mini.toBinary(mini.create({ tensorContent: new Uint8Array(1e6) }));
  expect(mini.fromBinary(bytes, { maxDecodedBytes: 1e4 }).tensorContent).toHaveLength(1e6);
});

test("generated code and fromSchema reach each limit at the same byte", async () => {
  const { mini, dynamic } = await classesFor("tensorflow.GraphDef");
  const bytes = fixture("graphs/frozen.pb");
  for (let maxDecodedBytes = 0; maxDecodedBytes < 12_000; maxDecodedBytes += 23) {
    const [generated, table] = [mini, dynamic].map((type) =>
      thrownBy(() => type.fromBinary(bytes, { maxDecodedBytes })),
    );
    expect(table.message).toBe(generated.message);
  }
});
