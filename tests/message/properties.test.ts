import { execFileSync } from "node:child_process";
import * as pb from "@bufbuild/protobuf";
import fc from "fast-check";
import * as tfproto from "tfproto";
import { expect, test } from "vitest";
import { arbitraryMessage } from "../support/arbitrary.js";
import { allClasses, CENTRAL } from "../support/classes.js";
import { collect, concat, root, toHex } from "../support/helpers.js";

const classes = await allClasses();
const central = classes.filter(({ full }) => Object.values(CENTRAL).includes(full.typeName));

/** Runs a property a few times on every message type, and many times on the central ones. */
function forEveryType(makeProperty) {
  for (const [seed, type] of classes.entries()) {
    const message = arbitraryMessage(type.full.schema, { depth: 2 });
    fc.assert(makeProperty(type, message), { seed, numRuns: central.includes(type) ? 100 : 3 });
  }
}

test("with every field set, messages pass to and from Protobuf-ES's own functions", () => {
  for (const [seed, { full, mini, dynamic }] of classes.entries()) {
    const { schema } = full;
    const [drawn] = fc.sample(arbitraryMessage(schema, { depth: 1, full: true }), { seed, numRuns: 1 });
    for (const field of schema.fields.filter(({ oneof }) => !oneof))
      expect(pb.isFieldSet(drawn, field) || field.enum?.values.length === 1, `${field}`).toBe(true);
    const otherCases = schema.oneofs
      .flatMap((oneof) => oneof.fields)
      .flatMap((field) =>
        fc.sample(
          arbitraryMessage({ ...schema, members: [{ ...field.oneof, fields: [field] }] }, { depth: 0, full: true }),
          { seed, numRuns: 1 },
        ),
      )
      .map((partial) => pb.create(schema, { ...partial, $typeName: undefined }));
    for (const message of [drawn, ...otherCases]) {
      const bytes = pb.toBinary(schema, message);
      for (const T of [full, mini, dynamic]) {
        expect(toHex(T.toBinary(message)), T.typeName).toBe(toHex(bytes));
        const decoded = T.fromBinary(bytes);
        expect(decoded, T.typeName).toStrictEqual(message);
        expect(toHex(pb.toBinary(schema, pb.clone(schema, decoded)))).toBe(toHex(bytes));
      }
    }
    const empty = pb.create(schema);
    expect(mini.create()).toStrictEqual(empty);
    expect({ ...Object.getPrototypeOf(mini.create()) }).toEqual({ ...Object.getPrototypeOf(empty) });
    expect(mini.create({ ...drawn, $typeName: undefined })).toStrictEqual(drawn);
  }
});

test("round trips agree with Protobuf-ES, encodedLength is the length, and equal messages hash alike", () => {
  forEveryType(({ full, mini, dynamic }, anyMessage) =>
    fc.property(anyMessage, (message) => {
      const bytes = mini.toBinary(message);
      expect(toHex(bytes)).toBe(toHex(pb.toBinary(full.schema, message)));
      expect(toHex(dynamic.toBinary(message))).toBe(toHex(bytes));
      expect(tfproto.encodedLength(mini, message)).toBe(bytes.length);
      const sorted = mini.toBinary(message, { deterministic: true });
      for (const copy of [mini.fromBinary(bytes), dynamic.fromBinary(sorted), mini.clone(message)]) {
        expect(copy).toEqual(pb.fromBinary(full.schema, bytes));
        expect(mini.equals(copy, message)).toBe(true);
        expect(tfproto.hashCode(mini, copy)).toBe(tfproto.hashCode(mini, message));
      }
    }),
  );
});

test("merging equals decoding the concatenation", () => {
  forEveryType(({ full, mini }, anyMessage) =>
    fc.property(anyMessage, anyMessage, (a, b) => {
      const expected = pb.fromBinary(full.schema, concat(mini.toBinary(a), mini.toBinary(b)));
      expect(tfproto.merge(mini, mini.clone(a), b)).toEqual(expected);
      expect(tfproto.mergeFromBinary(mini, mini.clone(a), mini.toBinary(b))).toEqual(expected);
    }),
  );
});

test("damaged or random bytes give a message or a DecodeError, the same from generated and table-driven code", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const outcome = (T, bytes) => {
    try {
      return toHex(T.toBinary(T.fromBinary(bytes)));
    } catch (error) {
      expect(error).toBeInstanceOf(tfproto.DecodeError);
      expect(error.offset).toBeLessThanOrEqual(bytes.length);
      return `${error.code} ${error.message}`;
    }
  };
  forEveryType(({ mini, dynamic }, anyMessage) =>
    fc.property(anyMessage, edits, fc.nat(), fc.uint8Array(), (message, changes, cut, noise) => {
      const bytes = mini.toBinary(message);
      const damaged = bytes.slice();
      for (const [at, byte] of changes) damaged[at % bytes.length] = byte;
      for (const input of [damaged, bytes.subarray(0, cut % (bytes.length + 1)), noise]) {
        expect(outcome(mini, input)).toBe(outcome(dynamic, input));
      }
    }),
  );
});

test("any chunking gives the same frames", async () => {
  for (const { full: T } of central) {
    const sizes = fc.array(fc.nat(300), { maxLength: 40 });
    const property = fc.asyncProperty(
      fc.array(arbitraryMessage(T.schema, { depth: 2 })),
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
    await fc.assert(property, { seed: 1, numRuns: 30 });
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
