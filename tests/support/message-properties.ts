// What must hold for every message type. `npm test` tries a sample of the types, and `test:slow` all of them.

import * as pb from "@bufbuild/protobuf";
import fc from "fast-check";
import * as tfproto from "tfproto";
import { expect, test } from "vitest";
import { arbitraryMessage } from "./arbitrary.js";
import { CENTRAL, classesFor, entryOf, exportNameOf, referenceTypes } from "./classes.js";
import { concat, toHex } from "./helpers.js";
import { schemaOf } from "./schemas.js";

export const messageTypeNames = referenceTypes.filter(({ kind }) => kind === "message").map(({ typeName }) => typeName);

/** All four kinds of class for one message. */
export async function everyClassFor(typeName) {
  const classes = await classesFor(typeName);
  const schema = schemaOf(classes.full);
  const entry = await import(/* @vite-ignore */ `tfproto/decode/${entryOf(schema)}`);
  return { ...classes, decode: entry[exportNameOf(schema)] };
}

/** Each property runs three times on each of `classes`, and `centralRuns` times on the central messages. */
export function testMessageProperties(classes, centralRuns) {
  function forEveryType(makeProperty) {
    for (const [seed, type] of classes.entries()) {
      const message = arbitraryMessage(schemaOf(type.full), { depth: 2 });
      const isCentral = Object.values(CENTRAL).includes(type.full.typeName);
      fc.assert(makeProperty(type, message), { seed, numRuns: isCentral ? centralRuns : 3 });
    }
  }

  test("with every field set, messages pass to and from Protobuf-ES's own functions", () => {
    for (const [seed, { full, mini, dynamic, decode }] of classes.entries()) {
      const schema = schemaOf(full);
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
        expect(decode.fromBinary(bytes), decode.typeName).toStrictEqual(message);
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
        expect(toHex(bytes)).toBe(toHex(pb.toBinary(schemaOf(full), message)));
        expect(toHex(dynamic.toBinary(message))).toBe(toHex(bytes));
        expect(tfproto.encodedLength(mini, message)).toBe(bytes.length);
        const sorted = mini.toBinary(message, { deterministic: true });
        for (const copy of [mini.fromBinary(bytes), dynamic.fromBinary(sorted), mini.clone(message)]) {
          expect(copy).toEqual(pb.fromBinary(schemaOf(full), bytes));
          expect(mini.equals(copy, message)).toBe(true);
          expect(tfproto.hashCode(mini, copy)).toBe(tfproto.hashCode(mini, message));
        }
      }),
    );
  });

  test("merging equals decoding the concatenation", () => {
    forEveryType(({ full, mini }, anyMessage) =>
      fc.property(anyMessage, anyMessage, (a, b) => {
        const expected = pb.fromBinary(schemaOf(full), concat(mini.toBinary(a), mini.toBinary(b)));
        expect(tfproto.merge(mini, mini.clone(a), b)).toEqual(expected);
        expect(tfproto.mergeFromBinary(mini, mini.clone(a), mini.toBinary(b))).toEqual(expected);
      }),
    );
  });

  test("damaged or random bytes give a message or a DecodeError, the same from every kind of class", () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const outcome = (T, bytes, writer = T) => {
      try {
        return toHex(writer.toBinary(T.fromBinary(bytes)));
      } catch (error) {
        expect(error).toBeInstanceOf(tfproto.DecodeError);
        expect(error.offset).toBeLessThanOrEqual(bytes.length);
        return `${error.code} ${error.message}`;
      }
    };
    forEveryType(({ mini, dynamic, decode }, anyMessage) =>
      fc.property(anyMessage, edits, fc.nat(), fc.uint8Array(), (message, changes, cut, noise) => {
        const bytes = mini.toBinary(message);
        const damaged = bytes.slice();
        for (const [at, byte] of changes) damaged[at % bytes.length] = byte;
        for (const input of [damaged, bytes.subarray(0, cut % (bytes.length + 1)), noise]) {
          expect(outcome(mini, input)).toBe(outcome(dynamic, input));
          expect(outcome(decode, input, mini)).toBe(outcome(dynamic, input));
        }
      }),
    );
  });
}
