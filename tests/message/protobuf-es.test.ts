// Our messages are Protobuf-ES's, however they were made. Connect's use of them is in tests/interop/serving.test.ts.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as pb from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";
import * as txtpb from "@bufbuild/protobuf/txtpb";
import { sizeDelimitedEncode } from "@bufbuild/protobuf/wire";
import { anyPack, anyUnpack } from "@bufbuild/protobuf/wkt";
import { encodeLengthDelimited } from "tfproto";
import { FunctionDefSchema as schema } from "tfproto/schema/tensorflow";
import { FunctionDef } from "tfproto/tensorflow";
import { expect, test } from "vitest";
import { fixture, fixtureText, root } from "../support/helpers.js";

const bytes = fixture("messages/function_def.binpb");
const theirs = pb.fromBinary(schema, bytes);

test.each([
  ["fromBinary", () => FunctionDef.fromBinary(bytes)],
  ["fromJsonString", () => FunctionDef.fromJsonString(fixtureText("messages/function_def.json"))],
  ["clone", () => FunctionDef.clone(theirs)],
  ["create", () => FunctionDef.create({ ...FunctionDef.clone(theirs), $typeName: undefined })],
])("Protobuf-ES's functions take a message from %s", (_, make) => {
  const ours = make();
  expect([pb.isMessage(ours, schema), pb.equals(schema, ours, theirs), pb.create(schema, ours) === ours]).toEqual([
    true,
    true,
    true,
  ]);
  const merged = pb.create(schema);
  pb.merge(schema, merged, ours);
  const copies = [
    merged,
    pb.clone(schema, ours),
    pb.fromBinary(schema, pb.toBinary(schema, ours)),
    pb.fromJson(schema, pb.toJson(schema, ours)),
    pb.fromJsonString(schema, pb.toJsonString(schema, ours)),
    txtpb.fromText(schema, txtpb.toText(schema, ours)),
    anyUnpack(anyPack(schema, ours), schema),
    pb.mergeFromBinary(schema, FunctionDef.create(), bytes),
    pb.mergeFromJson(schema, FunctionDef.create(), FunctionDef.toJson(ours)),
    pb.mergeFromJsonString(schema, FunctionDef.create(), FunctionDef.toJsonString(ours)),
  ];
  for (const copy of copies) expect(FunctionDef.equals(copy, theirs)).toBe(true);
  expect(sizeDelimitedEncode(schema, ours)).toEqual(encodeLengthDelimited(FunctionDef, ours));
  expect(reflect(schema, ours).get(schema.field.nodeDef).size).toBe(theirs.nodeDef.length);
  expect(pb.isFieldSet(ours, schema.field.signature)).toBe(true);
  pb.clearField(ours, schema.field.signature);
  expect(FunctionDef.toJson(ours).signature).toBeUndefined();
});

test.each(["index.js", "gen/full/xla.js", "gen/full/tensorflow.js", "gen/full/tensorflow/serving.js"])(
  "%s loads no other package",
  (entry) => {
    const files = new Set([join(root, "dist", entry)]);
    for (const file of files) {
      for (const [, specifier] of readFileSync(file, "utf8").matchAll(/^(?:import|export) (?:.* from )?"(.*)";$/gm)) {
        expect(specifier, file).toMatch(/^\./);
        files.add(join(dirname(file), specifier));
      }
    }
    expect(files.size).toBeGreaterThan(1);
  },
);
