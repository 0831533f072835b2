// The decoder's charges against V8 itself, on the shapes that take the most memory for the fewest bytes.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { ScalarType } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { decodeLengthDelimited } from "tfproto";
import { expect, test } from "vitest";
import { classesFor, entryOf, exportNameOf, referenceTypes } from "../support/classes.js";

/** How many values each case decodes, so that what else the process allocates is lost among them. */
const VALUES = 5000;

/** No value repeats, so none is shared, and no number fits a small integer. */
class CostlyWriter {
  static #serial = 0;
  /** The length of the strings and byte arrays, which the limit leaves out. */
  contentBytes = 0;

  scalar(out, no, type) {
    const serial = CostlyWriter.#serial++;
    const name = ScalarType[type].toLowerCase();
    if (name === "string" || name === "bytes") {
      const text = `k${serial.toString(36)}`;
      this.contentBytes += text.length;
      return out.tag(no, WireType.LengthDelimited).string(text);
    }
    const wireType = /double|fixed64/.test(name) ? "Bit64" : /float|fixed32/.test(name) ? "Bit32" : "Varint";
    out.tag(no, WireType[wireType]);
    if (name === "bool") return out.bool(true);
    if (name === "float" || name === "double") return out[name](serial + 0.5);
    if (name.endsWith("64")) return out[name](2n ** 62n + BigInt(serial));
    return out[name]((/^(u|f)/.test(name) ? 2 ** 32 : 2 ** 31) - 1 - serial);
  }

  value(out, no, { message, scalar }) {
    if (message) out.tag(no, WireType.LengthDelimited).uint32(0);
    else this.scalar(out, no, scalar ?? ScalarType.INT32);
  }

  field(out, field) {
    if (field.fieldKind !== "map") return this.value(out, field.number, field);
    this.scalar(out.tag(field.number, WireType.LengthDelimited).fork(), 1, field.mapKey);
    this.value(out, 2, field);
    out.join();
  }

  frames(fields, count) {
    const out = new BinaryWriter();
    for (let i = 0; i < count; i++) {
      out.fork();
      for (const field of fields) this.field(out, field);
      out.join();
    }
    return out.finish();
  }
}

function caseOf(type, fields) {
  const writer = new CostlyWriter();
  const count = Math.ceil(VALUES / (fields.length + 5));
  const frames = writer.frames(fields, count);
  return { entry: entryOf(type), name: exportNameOf(type), frames, count, contentBytes: writer.contentBytes };
}

const messageTypes = referenceTypes.filter(({ kind }) => kind === "message");
const widthOf = (type) => type?.fields.length ?? 0;

/** Integers of one width are the same in memory. */
const scalarKind = (scalar) => ScalarType[scalar]?.replace(/^\D+(?=\d)/, "INT");

function kindOf({ fieldKind, scalar, message, mapKey, oneof }): string {
  const item = message ? "message" : scalarKind(scalar ?? ScalarType.INT32);
  return [oneof && "oneof", /list|map/.test(fieldKind) && fieldKind, scalarKind(mapKey), item]
    .filter(Boolean)
    .join(" ");
}

/** A field of each kind, from the narrowest type that has one, so that no other field's charge can cover for it. */
const fieldsByKind = new Map(
  messageTypes
    .toSorted((a, b) => widthOf(b) - widthOf(a))
    .flatMap(({ fields }) => fields.map((field) => [kindOf(field), field])),
);

/** A list has most room to spare at its first item, and just after it has grown. */
const LIST_LENGTHS = [1, 18, 1300];
const UNKNOWN_FIELDS = [ScalarType.INT32, ScalarType.BYTES].map((scalar) => ({ number: 999, scalar }));
const byWidth = messageTypes.toSorted((a, b) => widthOf(a) - widthOf(b));

/** Each is a type, and the fields to write, once for each value. */
const SHAPES = [
  ...[...fieldsByKind].flatMap(([kind, field]) =>
    (/list|map/.test(kind) ? LIST_LENGTHS : [1]).map((length) => [field.parent, Array(length).fill(field)]),
  ),
  ...UNKNOWN_FIELDS.flatMap((field) => LIST_LENGTHS.map((length) => [byWidth[0], Array(length).fill(field)])),
  // V8 keeps an object with many properties in another way, so these are one type of each width.
  ...[...new Map(byWidth.map((type) => [widthOf(type), type])).values()].flatMap((type) => [
    [type, []],
    [type, type.fields],
  ]),
];

test("no message fits a limit that is less than the heap it takes", async () => {
  const cases = SHAPES.map(([type, fields]) => caseOf(type, fields));
  const args = ["--expose-gc", "--single-threaded", fileURLToPath(new URL("heap-of.mjs", import.meta.url))];
  const lines = execFileSync(process.execPath, args, { input: serialize(cases), encoding: "utf8" }).split("\n");
  for (const [i, { frames, count, contentBytes }] of cases.entries()) {
    const [{ typeName }, fields] = SHAPES[i];
    const { mini, dynamic } = await classesFor(typeName);
    for (const [place, [kind, type]] of Object.entries({ mini, dynamic }).entries()) {
      const maxDecodedBytes = Math.floor((JSON.parse(lines[i])[place] - contentBytes) / count);
      const what = `${kind} ${typeName}, ${fields.length} values in ${maxDecodedBytes} bytes`;
      expect
        .soft(() => decodeLengthDelimited(type, frames, { maxDecodedBytes }), what)
        .toThrow("exceeds maxDecodedBytes");
    }
  }
}, 300_000);
