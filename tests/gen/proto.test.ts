import { execFileSync } from "node:child_process";
import { createFileRegistry, fromBinary, toJson } from "@bufbuild/protobuf";
import { FieldDescriptorProtoSchema, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { expect, test } from "vitest";
import { CENTRAL, descriptorSet, entryOf, exportNameOf, referenceTypes } from "../support/classes.js";
import { root } from "../support/helpers.js";

const built = execFileSync("npx", ["buf", "build", "--as-file-descriptor-set", "-o", "-"], {
  cwd: root,
  maxBuffer: 1e8,
});
const ours = createFileRegistry(fromBinary(FileDescriptorSetSchema, built));

const SETS = ["tensorflow", "serving", "label-map", "xla-newer"];
const typesIn = (registry) => [...registry].filter((type) => !type.typeName.startsWith("google."));

/** Each field, value or method of a type, less what is free: `jstype`, and being marked deprecated since. */
function membersOf(type) {
  if (type.kind === "service")
    return type.methods.map(({ name, methodKind, input, output }) => ({
      name,
      methodKind,
      input: input.typeName,
      output: output.typeName,
    }));
  if (type.kind === "enum") return type.values.map(({ name, number }) => ({ name, number }));
  return type.fields.map((field) => {
    const { oneofIndex: _, options: _options, ...facts } = toJson(FieldDescriptorProtoSchema, field.proto);
    const { presence, packed, mapKey, scalar } = field;
    return {
      ...facts,
      presence,
      packed,
      mapKey,
      scalar,
      of: (field.message ?? field.enum)?.typeName,
      oneof: field.oneof?.name,
    };
  });
}

const declarationsIn = (registry) =>
  typesIn(registry).flatMap((type) => [
    `${type.typeName} ${JSON.stringify([type.kind, type.file.proto.name, type.file.edition])}`,
    ...membersOf(type).map((member) => `${type.typeName}.${member.name} ${JSON.stringify(member)}`),
  ]);
const namesOf = (declarations) => declarations.map((line) => line.split(" ")[0]).sort();
const declared = new Set(declarationsIn(ours));
const missingFrom = (set) => namesOf(declarationsIn(descriptorSet(set)).filter((line) => !declared.has(line)));

test.each([
  ["tensorflow", "", 890],
  ["serving", "tensorflow.serving.", 62],
  ["label-map", "", 3],
])("proto/ declares all of the %s descriptors, field by field", (set, prefix, messages) => {
  const own = typesIn(descriptorSet(set)).filter(({ typeName }) => typeName.startsWith(prefix));
  expect(own.filter(({ kind }) => kind === "message")).toHaveLength(messages);
  expect(missingFrom(set)).toEqual([]);
});

test("proto/ declares newer XLA, except where that would change what was released", () => {
  expect(missingFrom("xla-newer")).toEqual([
    "xla.HloInstructionProto.collective_device_list",
    "xla.HloInstructionProto.iota_collective_device_list",
    "xla.HloInstructionProto.mesh_axes_replica_group_list",
    "xla.HloModuleProto.ProfileInfo.profile_generation_strategy",
    "xla.OriginalArrayProto.instruction_name",
    "xla.OriginalArrayProto.shape_index",
    "xla.OriginalValueElementProto.original_array",
    "xla.OriginalValueProto.elements",
    "xla.OriginalValueRecoveryTableProto.Entry.new_original_array",
    "xla.OriginalValueRecoveryTableProto.Entry.old_original_array",
  ]);
  expect(membersOf(ours.get("xla.NewerOriginalArrayProto"))).toEqual(
    membersOf(descriptorSet("xla-newer").get("xla.OriginalArrayProto")),
  );
});

test("proto/ declares nothing else but the newer dtypes, and stand-ins for what XLA changed", () => {
  const upstream = new Set(SETS.flatMap((set) => namesOf(declarationsIn(descriptorSet(set)))));
  const isStandIn = (name) => /^xla\.(NewerOriginalArrayProto|HloModuleProto\.ProfileGenerationStrategy)/.test(name);
  const own = [...declared].filter((line) => !upstream.has(line.split(" ")[0]) && !isStandIn(line));
  expect(own.map((line) => Object.values(JSON.parse(line.split(" ")[1])))).toEqual([
    ["DT_INT2", 31],
    ["DT_UINT2", 32],
    ["DT_FLOAT4_E2M1FN", 33],
    ["DT_INT2_REF", 131],
    ["DT_UINT2_REF", 132],
    ["DT_FLOAT4_E2M1FN_REF", 133],
  ]);
});

test("what TensorFlow marks deprecated is deprecated here", () => {
  const deprecatedIn = (registry) =>
    typesIn(registry).flatMap((type) =>
      [type, ...(type.fields ?? type.values ?? [])].filter(({ deprecated }) => deprecated).map(String),
    );
  expect(deprecatedIn(ours)).toEqual(expect.arrayContaining(SETS.flatMap((set) => deprecatedIn(descriptorSet(set)))));
});

test("every type is exported from its package's full, mini and schema entry", async () => {
  for (const type of referenceTypes.filter(({ kind }) => kind !== "service")) {
    const full = await import(/* @vite-ignore */ `tfproto/${entryOf(type)}`);
    const mini = await import(/* @vite-ignore */ `tfproto/mini/${entryOf(type)}`);
    const schemas = await import(/* @vite-ignore */ `tfproto/schema/${entryOf(type)}`);
    const name = exportNameOf(type);
    expect(schemas[`${name}Schema`].typeName).toBe(type.typeName);
    if (type.kind === "enum") {
      const values = Object.fromEntries(ours.get(type.typeName).values.map((value) => [value.localName, value.number]));
      expect([full[name], mini[name]]).toEqual([values, values]);
    } else {
      expect([full[name].typeName, mini[name].typeName]).toEqual([type.typeName, type.typeName]);
    }
  }
});

const COMMENTED = [
  ...Object.values(CENTRAL),
  ...["Example", "SequenceExample", "Event", "SavedModel", "profiler.XSpace"].map((name) => `tensorflow.${name}`),
  ...["BundleHeaderProto", "BundleEntryProto", "TrackableObjectGraph", "CheckpointState", "SavedTensorSlices"].map(
    (name) => `tensorflow.${name}`,
  ),
];

test("the messages that users meet, and all that they contain, have comments", () => {
  const hasComment = (type, path) =>
    type.file.proto.sourceCodeInfo.location.some((at) => at.leadingComments && `${at.path}` === `${path}`);
  const pathOf = (type) =>
    type.parent
      ? [...pathOf(type.parent), 3, type.parent.proto.nestedType.indexOf(type.proto)]
      : [4, type.file.proto.messageType.indexOf(type.proto)];
  const types = new Set(COMMENTED.map((name) => ours.getMessage(name)));
  for (const type of types) {
    expect(hasComment(type, pathOf(type)), type.typeName).toBe(true);
    for (const [index, field] of type.fields.entries()) {
      expect(hasComment(type, [...pathOf(type), 2, index]), `${field}`).toBe(true);
      if (field.message && !field.message.typeName.startsWith("google.")) types.add(field.message);
    }
  }
});
