import { execFileSync } from "node:child_process";
import { createFileRegistry, fromBinary, toJson } from "@bufbuild/protobuf";
import { DescriptorProtoSchema, EnumDescriptorProtoSchema, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { expect, test } from "vitest";
import { CENTRAL, entryOf, exportNameOf, reference, referenceTypes } from "./support/classes.js";
import { root } from "./support/helpers.js";

const built = execFileSync("npx", ["buf", "build", "--as-file-descriptor-set", "-o", "-"], {
  cwd: root,
  maxBuffer: 1e8,
});
const ours = createFileRegistry(fromBinary(FileDescriptorSetSchema, built));

/** A type's whole declaration, less what is free: the order of its members, and `jstype`. */
function declaration(type) {
  const json = toJson(type.kind === "enum" ? EnumDescriptorProtoSchema : DescriptorProtoSchema, type.proto);
  const facts = { ...json, file: type.file.proto.name, edition: type.file.edition, enumType: undefined };
  if (type.kind === "enum") return facts;
  facts.nestedType = json.nestedType
    ?.filter((nested) => nested.options?.mapEntry)
    .sort((a, b) => a.name.localeCompare(b.name));
  facts.oneofDecl = undefined;
  facts.field = json.field?.map(({ oneofIndex, options: { jstype: _, ...options } = {}, ...field }) => {
    return { ...field, options, oneof: json.oneofDecl?.[oneofIndex]?.name };
  });
  facts.field?.sort((a, b) => a.number - b.number);
  return facts;
}

test("proto/ declares TensorFlow's 890 messages and 136 enums, field by field", () => {
  const count = (kind) => referenceTypes.filter((type) => type.kind === kind).length;
  expect([count("message"), count("enum")]).toEqual([890, 136]);
  for (const type of referenceTypes.filter(({ kind }) => kind !== "service")) {
    expect(declaration(ours.get(type.typeName)), type.typeName).toEqual(declaration(type));
  }
  const names = (registry) => [...registry.files].map((file) => file.proto.name).sort();
  expect(names(ours)).toEqual(names(reference));
});

test("every type is exported from its package's full and mini entry", async () => {
  for (const type of referenceTypes.filter(({ kind }) => kind !== "service")) {
    const full = await import(/* @vite-ignore */ `tfproto/${entryOf(type)}`);
    const mini = await import(/* @vite-ignore */ `tfproto/mini/${entryOf(type)}`);
    const name = exportNameOf(type);
    expect(full[`${name}Schema`].typeName).toBe(type.typeName);
    if (type.kind === "enum") {
      const values = Object.fromEntries(type.values.map((value) => [value.localName, value.number]));
      expect([full[name], mini[name]]).toEqual([values, values]);
    } else {
      expect([full[name].typeName, mini[name].typeName, mini[name].schema]).toEqual([
        type.typeName,
        type.typeName,
        undefined,
      ]);
    }
  }
});

test("the central messages, and all that they contain, have comments", () => {
  const hasComment = (type, path) =>
    type.file.proto.sourceCodeInfo.location.some((at) => at.leadingComments && `${at.path}` === `${path}`);
  const pathOf = (type) =>
    type.parent
      ? [...pathOf(type.parent), 3, type.parent.proto.nestedType.indexOf(type.proto)]
      : [4, type.file.proto.messageType.indexOf(type.proto)];
  const types = new Set(Object.values(CENTRAL).map((name) => ours.getMessage(name)));
  for (const type of types) {
    expect(hasComment(type, pathOf(type)), type.typeName).toBe(true);
    for (const [index, field] of type.fields.entries()) {
      expect(hasComment(type, [...pathOf(type), 2, index]), `${field}`).toBe(true);
      if (field.message) types.add(field.message);
    }
  }
});
