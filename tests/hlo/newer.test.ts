import { readMessageFile } from "tfproto/convert";
import { listInstructions, readHloModule } from "tfproto/hlo";
import { inspect } from "tfproto/inspect";
import { HloModuleProto, HloUnoptimizedSnapshot, OriginalValueElementProto } from "tfproto/mini/xla";
import { HloModuleProto as FullModule } from "tfproto/xla";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { collect, fixture, listening, thrownBy } from "../support/helpers.js";

const moduleWith = (originalValue) =>
  HloModuleProto.create({ name: "m", computations: [{ instructions: [{ opcode: "add", originalValue }] }] });

test("JAX's original values are kept, with a warning", async () => {
  const bytes = fixture("hlo_newer/origin_tuple.binpb");
  const options = listening();
  const module = await readHloModule(bytes, options);
  expect(options.warnings).toMatchObject([{ code: "unknown-fields" }]);
  expect(HloModuleProto.toBinary(module)).toEqual(bytes);
  expect(await inspect(bytes)).toMatchObject({ kind: "hlo", summary: { instructions: 1 } });
});

test("a newer value that happens to be UTF-8 is not read as a name", async () => {
  const element = OriginalValueElementProto.create({ originalArray: { instructionName: "add.1" } });
  const data = OriginalValueElementProto.toBinary(element);
  const module = moduleWith({});
  const { originalValue } = module.computations[0].instructions[0];
  originalValue.$unknown = [{ no: 1, wireType: 2, data: Uint8Array.of(data.length, ...data) }];
  expect(await readHloModule(HloModuleProto.toBinary(module))).toEqual(module);
});

test("the released layout reads as it did", async () => {
  const module = moduleWith({ leaves: [{ instructionName: "add.1", shapeIndex: [130n] }] });
  const options = listening();
  expect([await readHloModule(HloModuleProto.toBinary(module), options), options.warnings]).toEqual([module, []]);
});

test("newer shapes read as XLA prints them", async () => {
  const instructions = listInstructions(await readHloModule(fixture("hlo_newer/types.binpb")));
  expect(instructions.map(({ shape }) => shape)).toEqual(["opaque[]", "f32[2]", "b(f32[2])", "f6e3m2fn[2]"]);
});

test("a snapshot gives its module", async () => {
  const snapshot = fixture("hlo_newer/module.snapshot.pb");
  expect(listInstructions(await readHloModule(snapshot)).map(({ opcode }) => opcode)).toContain("tanh");
  expect((await inspect(snapshot)).type).toBe("xla.HloSnapshot");
  const unoptimized = HloUnoptimizedSnapshot.create({ hloModule: moduleWith(undefined), version: 1 });
  expect(await readHloModule(HloUnoptimizedSnapshot.toBinary(unoptimized))).toEqual(unoptimized.hloModule);
});

test("the error for a damaged value has its path and offset", async () => {
  const bytes = HloModuleProto.toBinary(moduleWith({ leaves: [{ instructionName: "add.1" }] }));
  const lengthAt = Buffer.from(bytes).indexOf("add.1") - 1;
  bytes[lengthAt] = 99;
  const expected = thrownBy(() => HloModuleProto.fromBinary(bytes));
  expect(expected.path).toContain("original_value");
  await expect(collect(readMessageFile(FullModule, bytes, { format: "binary" }))).rejects.toMatchObject({
    path: expected.path,
    offset: expected.offset,
  });
});

test("cat --shuffle keeps a newer module whole", () => {
  const { bytes } = tfproto("cat hlo_newer/origin_tuple.binpb --shuffle --seed 1 --to binary");
  expect(bytes).toEqual(fixture("hlo_newer/origin_tuple.binpb"));
});

test("a user's schema is followed, whether it is newer or older than ours", () => {
  const cat = (schema) => tfproto(`cat hlo_newer/origin_tuple.binpb --schema schema/${schema} --type HloModuleProto`);
  expect(cat("xla-newer.binpb")).toMatchObject({ status: 0, out: expect.stringContaining('"originalArray"'), err: "" });
  expect(cat("tensorflow.binpb")).toMatchObject({ status: 1, err: expect.stringContaining("leaves[") });
});
