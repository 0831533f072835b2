// XLA instructions with the op and source line that each came from, one by one or grouped.
import {
  groupInstructions,
  type Instruction,
  type InstructionGroup,
  listInstructions,
  readHloModule,
} from "../../../../src/hlo/index.js";
import { sourceText } from "../../../../src/hlo/instructions.js";
import type { OpenFile } from "../../files/open-file.js";
import { cutList, cutText } from "../../ui/cut.js";
import { type Child, counted, el, muted } from "../../ui/dom.js";
import { filteredList } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { narrow, sourceCell } from "../../ui/source-cell.js";
import { table } from "../../ui/table.js";
import { tabs } from "../../ui/tabs.js";

/** A tuple's shape, or a name with all its scopes, can run to thousands of characters. */
const SHOWN_CHARACTERS = 80;

function cut(text: string): HTMLElement {
  return narrow(cutText(text, SHOWN_CHARACTERS));
}

function instructionRow(instruction: Instruction): Child[] {
  const { computation, name, opcode, shape, opType, opName } = instruction;
  const op = opType && opName ? `${opName} (${opType})` : opName || opType;
  return [cut(name), sourceCell(sourceText(instruction)), opcode, cut(shape), cut(op), muted(cut(computation))];
}

function instructionList(job: Job, instructions: Instruction[]): HTMLElement {
  return filteredList(job, {
    label: "Filter instructions",
    items: instructions,
    textOf: (one) =>
      [one.name, sourceText(one), one.opcode, one.shape, one.opName, one.opType, one.computation].join(" "),
    draw: (page) => table(["Name", "Source", "Opcode", "Shape", "Op", "Computation"], page.map(instructionRow)),
  });
}

function groupList(job: Job, instructions: Instruction[], by: "op" | "source"): HTMLElement {
  const keyCell = by === "op" ? cut : sourceCell;
  const rowOf = ({ key, count, opTypes, opcodes }: InstructionGroup): Child[] => {
    const commonestFirst = Object.entries(opcodes).sort(([, a], [, b]) => b - a);
    return [
      key ? keyCell(key) : muted("not recorded"),
      count.toLocaleString("en"),
      cutList(commonestFirst, ([opcode, times]) => `${opcode} ${times}`, { shown: 8, inline: true }),
      cutList(opTypes, (type) => type, { inline: true }),
    ];
  };
  const header = [by === "op" ? "Op" : "Source", "Instructions", "Opcodes", "Op types"];
  return filteredList(job, {
    label: by === "op" ? "Filter ops" : "Filter source lines",
    items: groupInstructions(instructions, by),
    textOf: ({ key, opTypes, opcodes }) => [key, ...opTypes, ...Object.keys(opcodes)].join(" "),
    draw: (page) => table(header, page.map(rowOf), { numeric: [1] }),
  });
}

export async function show(job: Job, file: OpenFile): Promise<void> {
  const module = await job.read("Reading", [file], ([source], signal) => readHloModule(source, { signal }));
  if (!module) return;
  const instructions = listInstructions(module);
  const size = `${counted(instructions.length, "instruction")} in ${counted(module.computations.length, "computation")}`;
  job.add(
    el("p", {}, el("strong", {}, module.name), ` has ${size}.`),
    tabs(job, {
      Instructions: (tab) => tab.add(instructionList(tab, instructions)),
      "By source line": (tab) => tab.add(groupList(tab, instructions, "source")),
      "By op": (tab) => tab.add(groupList(tab, instructions, "op")),
    }),
  );
}
