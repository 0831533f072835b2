import { groupInstructions, listInstructions, sourceText } from "../../../hlo/instructions.js";
import { readHloModule } from "../../../hlo/module.js";
import { heapBudget } from "../../heap.js";
import { openPath, pathOrStdin } from "../../inputs.js";
import { withOutput } from "../../output.js";
import { countsText, printTable } from "../../table.js";

export async function run(
  path: string | undefined,
  { by, json }: { by?: "op" | "source"; json?: boolean },
): Promise<void> {
  const instructions = listInstructions(await readHloModule(openPath(pathOrStdin(path)), heapBudget()));
  const groups = by && groupInstructions(instructions, by);
  await withOutput(async (out) => {
    if (json) {
      for (const line of groups ?? instructions.map(({ shape: _, ...line }) => line)) await out.writeJson(line);
    } else if (groups) {
      const rows = groups.map(({ key, count, opTypes, opcodes }) => [
        key || "(none)",
        count,
        opTypes.join(", "),
        countsText(opcodes),
      ]);
      await printTable(out, [by === "op" ? "OP NAME" : "SOURCE", "INSTRUCTIONS", "OP TYPE", "OPCODES"], rows);
    } else {
      const rows = instructions.map((line) => [
        line.computation,
        line.name,
        line.opcode,
        line.shape,
        line.opType,
        line.opName,
        sourceText(line),
      ]);
      await printTable(out, ["COMPUTATION", "NAME", "OPCODE", "SHAPE", "OP TYPE", "OP NAME", "SOURCE"], rows);
    }
  });
}
