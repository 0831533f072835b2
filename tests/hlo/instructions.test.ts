import { groupInstructions, listInstructions, readHloModule } from "tfproto/hlo";
import { expect, test } from "vitest";
import { fixture, fixtureJson, fixtureNames, utf8 } from "../support/helpers.js";

test.each(fixtureNames("hlo").filter((name) => name.endsWith(".binpb")))(
  "%s has XLA's instructions and source lines",
  async (name) => {
    const { computations } = fixtureJson(`hlo/${name.replace("binpb", "expected.json")}`);
    const expected = computations.flatMap((computation) =>
      computation.instructions.map(({ name, opcode, metadata, source, elementType, dimensions }) => ({
        computation: computation.name,
        name,
        opcode,
        opType: metadata.opType,
        opName: metadata.opName,
        sourceFile: source?.file ?? metadata.sourceFile,
        sourceLine: source?.line ?? metadata.sourceLine,
        shape: elementType === "TUPLE" ? expect.stringMatching(/^\(/) : `${elementType.toLowerCase()}[${dimensions}]`,
      })),
    );
    const instructions = listInstructions(await readHloModule(fixture(`hlo/${name}`)));
    expect(instructions).toEqual(expected);
    for (const [by, keyOf] of [
      ["op", (line) => line.opName || line.opType],
      ["source", (line) => line.sourceFile && `${line.sourceFile}:${line.sourceLine}`],
    ]) {
      const groups = groupInstructions(instructions, by);
      expect(groups).toHaveLength(new Set(expected.map(keyOf)).size);
      for (const { key, count } of groups) expect(count).toBe(expected.filter((line) => keyOf(line) === key).length);
    }
  },
);

test("what is no module is refused, with the cause", async () => {
  await expect(readHloModule(fixture("graphs/frozen.pb"))).rejects.toThrow(/not a binary HloModuleProto/);
  await expect(readHloModule(fixture("hlo/optimized.module.binpb").subarray(0, 999))).rejects.toMatchObject({
    code: "truncated",
  });
  await expect(readHloModule(utf8("HloModule main\n"))).rejects.toThrow(/is text/);
  await expect(readHloModule(new Uint8Array())).rejects.toThrow(/the file is empty/);
});
