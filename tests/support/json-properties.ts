// JSON against Protobuf-ES. `npm test` tries a sample of the types, and `test:slow` all of them.
import * as pb from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";
import fc from "fast-check";
import { DecodeError, EncodeError } from "tfproto";
import { expect, test } from "vitest";
import { arbitraryMessage } from "./arbitrary.js";
import { schemaOf, shipped } from "./schemas.js";

const OPTIONS = fc.record(
  {
    alwaysEmitImplicit: fc.boolean(),
    enumAsInteger: fc.boolean(),
    useProtoFieldName: fc.boolean(),
    prettySpaces: fc.nat(2),
  },
  { requiredKeys: [] },
);

/** Floats that both libraries spell alike, since they need no more digits than 32 bits hold. */
const isSpelledAlike = (value) =>
  typeof value !== "number" || !Number.isFinite(value) || (Number.isInteger(value) && !Object.is(value, -0));

function attempt(work) {
  try {
    return { value: work() };
  } catch (error) {
    return { error };
  }
}

/** Gives each float field of a message, at any depth, to `change`. */
function changeFloats(schema, message, change) {
  const r = reflect(schema, message);
  for (const field of r.fields.filter((field) => r.isSet(field))) {
    const changed = (value) => {
      if (field.message) changeFloats(field.message, value.message, change);
      return field.scalar === pb.ScalarType.FLOAT ? change(value) : value;
    };
    const held = r.get(field);
    if (field.fieldKind === "list" || field.fieldKind === "map") {
      for (const [key, value] of held.entries()) held.set(key, changed(value));
    } else r.set(field, changed(held));
  }
  return message;
}

const STRAY_VALUES =
  `null true 0 1 -1 1.5 2147483648 4294967296 1e2 1e39 1e999 "" "1" "-1" "1.5" "1e2" "0x10" " 1" "NaN"
  "Infinity" "true" "AA==" "_-8" "!!" "DT_FLOAT" "9223372036854775808" "18446744073709551616" "\\ud800" [] [null] [1] ["a"]
  [{}] [[]] {} {"a":1} {"1":{}} {"1":"a","01":"b"} {"a":null} {"a":{},"a":{}}`.match(/"[^"]*"(?=\s|$)|\S+/g);
const TOKEN = /"(?:[^"\\]|\\.)*"|[\w.+-]+|\[\]|\{\}|\S/g;

/** Replaces, repeats or drops one token, or adds a key. */
function mutate(text, schema, [where, how, which]) {
  const tokens = text.match(TOKEN);
  const at = where % tokens.length;
  const stray = STRAY_VALUES[which % STRAY_VALUES.length];
  const field = schema.fields[where % schema.fields.length];
  const key = JSON.stringify([field?.jsonName, field?.name, "stray"][which % 3] ?? "[a.b]");
  if (how < 4) tokens[at] = stray;
  else if (how === 4) tokens.splice(at, 1);
  else if (how === 5) tokens.splice(at, 0, tokens[at]);
  else if (text.startsWith("{")) return `{${key}:${stray}${text === "{}" ? "" : ","}${text.slice(1)}`;
  return tokens.join("");
}

/** What Protobuf-ES reads wrongly, and we refuse. */
const STRICTER = [
  // One character of base64 is left over, and would be dropped.
  /expected bytes in base64, got the string (\S|\S{5}|\S{9}|\S{13}|\s*\S)$/,
  // A Value would hold an infinity or half a character, and could not be written.
  /expected a number, got the number Infinity/,
  /lone surrogate/,
];

export function testJsonProperties(classes, runs) {
  const forEveryType = (makeProperty) => {
    for (const [seed, type] of classes.entries()) {
      fc.assert(makeProperty(type, schemaOf(type.full)), { seed, numRuns: runs, endOnFailure: true });
    }
  };

  test("JSON text is Protobuf-ES's under every option, wherever floats are spelled alike", () => {
    forEveryType(({ full, dynamic }, schema) =>
      fc.property(arbitraryMessage(schema, { depth: 2 }), OPTIONS, (drawn, options) => {
        const message = changeFloats(schema, drawn, (float) => (isSpelledAlike(float) ? float % 1000 : 0.25) + 0);
        const expected = attempt(() => pb.toJsonString(schema, message, options));
        for (const T of [full, dynamic]) {
          const { value, error } = attempt(() => T.toJsonString(message, options));
          if (expected.error) expect(error, `${expected.error}`).toBeInstanceOf(EncodeError);
          // Protobuf-ES writes a Duration whose nanos are a second or more, and reads back another.
          else if (error) expect(error.message).toMatch(/nanos under a second/);
          else expect(value.replace(/(?<=[:,[]\s*)-0\.0(?=\s*[,\]}])/g, "0")).toBe(expected.value);
        }
      }),
    );
  });

  test("each library reads the other's JSON, and ours gives back every bit", () => {
    forEveryType(({ full, dynamic }, schema) =>
      fc.property(arbitraryMessage(schema, { depth: 2 }), OPTIONS, (message, options) => {
        const { value: text } = attempt(() => full.toJsonString(message, options));
        if (text === undefined) return;
        const theirs = pb.toJsonString(schema, message, options);
        const rounded = (json) => changeFloats(schema, pb.fromJsonString(schema, json), Math.fround);
        for (const T of [full, dynamic]) {
          expect(T.fromJsonString(text)).toEqual(rounded(text));
          expect(T.fromJsonString(theirs)).toEqual(rounded(theirs));
          expect(T.fromJson(T.toJson(message, options))).toEqual(T.fromJsonString(text));
        }
        // An Any with no type is written as {}, whatever bytes it has.
        const hasLostBytes = !pb.equals(schema, pb.fromJson(schema, pb.toJson(schema, message)), message);
        if (!hasLostBytes) expect(full.equals(full.fromJsonString(text), message), text).toBe(true);
      }),
    );
  });

  test("mutated JSON is accepted and refused as Protobuf-ES does", () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(9), fc.nat()), { minLength: 20, maxLength: 20 });
    forEveryType(({ full, dynamic }, schema) =>
      fc.property(
        arbitraryMessage(schema, { depth: 1 }),
        edits,
        fc.boolean(),
        (message, changes, ignoreUnknownFields) => {
          const sound = attempt(() => full.toJsonString(message)).value ?? "{}";
          const options = { ignoreUnknownFields, registry: shipped };
          for (const text of changes.map((change) => mutate(sound, schema, change))) {
            const expected = attempt(() => changeFloats(schema, pb.fromJsonString(schema, text, options), Math.fround));
            for (const T of [full, dynamic]) {
              const { value, error } = attempt(() => T.fromJsonString(text, options));
              const label = `${T.typeName} ${text}: ${error ?? expected.error}`;
              if (error) expect(error, label).toBeInstanceOf(DecodeError);
              if (error && STRICTER.some((pattern) => pattern.test(error.detail))) continue;
              expect(!!error, label).toBe(!!expected.error);
              expect(value, label).toEqual(expected.value);
            }
          }
        },
      ),
    );
  });
}
