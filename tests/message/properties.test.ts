import { execFileSync } from "node:child_process";
import fc from "fast-check";
import * as tfproto from "tfproto";
import { expect, test } from "vitest";
import { arbitraryMessage } from "../support/arbitrary.js";
import { CENTRAL } from "../support/classes.js";
import { collect, concat, root } from "../support/helpers.js";
import { everyClassFor, messageTypeNames, testMessageProperties } from "../support/message-properties.js";
import { schemaOf } from "../support/schemas.js";

const central = await Promise.all(Object.values(CENTRAL).map(everyClassFor));
// Two packages keep loading quick. The named types add proto2 defaults, a closed enum and a well-known wrapper.
const candidates = messageTypeNames.filter((name) => /^(tensorflow|xla)\.[A-Z]/.test(name));
const sample = [
  ...fc.sample(fc.constantFrom(...candidates), { seed: 1, numRuns: 20 }),
  "toco.InputArray",
  "tensorflow.TrackableObjectGraph.TrackableObject",
];

testMessageProperties([...central, ...(await Promise.all(sample.map(everyClassFor)))], 15);

test("any chunking gives the same frames", async () => {
  for (const { full: T } of central) {
    const sizes = fc.array(fc.nat(300), { maxLength: 40 });
    const property = fc.asyncProperty(
      fc.array(arbitraryMessage(schemaOf(T), { depth: 2 })),
      sizes,
      async (messages, cuts) => {
        const bytes = concat(...messages.map((message) => tfproto.encodeLengthDelimited(T, message)));
        let at = 0;
        const chunks = [...cuts, bytes.length].map((size) => {
          at += size;
          return bytes.subarray(at - size, at);
        });
        expect(await collect(tfproto.readDelimitedStream(T, chunks))).toEqual(messages);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 8 });
  }
});

test("under a small heap, a claim of 2 GiB and nesting 100,000 deep are refused", () => {
  const script = `
    import { readDelimitedStream } from "tfproto";
    import { FullTypeDef } from "tfproto/mini/tensorflow";
    const code = async (read) => { try { await read(); } catch (error) { return error.code; } };
    const claim = [0xff, 0xff, 0xff, 0xff, 0x07];
    const frame = Uint8Array.of(...claim, 1, 2, 3, 4, 5);
    const nested = new Uint8Array(400_000);
    for (let at = 0; at < nested.length; at += 4) {
      const rest = nested.length - at - 4;
      nested.set([0x12, rest | 0x80, (rest >> 7) | 0x80, rest >> 14], at);
    }
    const before = process.memoryUsage().arrayBuffers;
    console.log(JSON.stringify([
      await code(() => FullTypeDef.fromBinary(Uint8Array.of(0x1a, ...claim, 1, 2, 3, 4))),
      await code(() => readDelimitedStream(FullTypeDef, frame).next()),
      await code(() => readDelimitedStream(FullTypeDef, frame, { maxMessageBytes: 2 ** 31 - 1 }).next()),
      await code(() => FullTypeDef.fromBinary(nested)),
      await code(() => FullTypeDef.fromBinary(new Uint8Array(100_000).fill(0x4b))),
      await code(() => FullTypeDef.fromBinary(nested, { recursionLimit: Infinity })),
      process.memoryUsage().arrayBuffers - before < 1e6,
    ]));`;
  const output = execFileSync(process.execPath, ["--max-old-space-size=48", "--input-type=module", "-e", script], {
    cwd: root,
  });
  expect(JSON.parse(output.toString())).toEqual([
    "truncated",
    "too-large",
    "truncated",
    "too-deep",
    "too-deep",
    "too-deep",
    true,
  ]);
});
