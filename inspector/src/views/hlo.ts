// XLA instructions with the op and source line that each came from.
import { type Instruction, listInstructions, readHloModule } from "tfproto/hlo";
import { type Child, el, muted, searchBox } from "../dom.js";
import type { OpenFile } from "../files.js";
import type { Job } from "../job.js";
import { pagedList } from "../pager.js";
import { table } from "../table.js";

function cellsOf({ computation, name, opcode, shape, opType, opName, sourceFile, sourceLine }: Instruction): string[] {
  return [
    computation,
    name,
    opcode,
    shape,
    opType && opName ? `${opName} (${opType})` : opName || opType,
    sourceFile && `${sourceFile}:${sourceLine}`,
  ];
}

function wrapping(content: Child): HTMLElement {
  return el("div", { className: "wrapping" }, content);
}

export async function show(job: Job, file: OpenFile): Promise<void> {
  const module = await job.read("Reading", [file], ([source], signal) => readHloModule(source, { signal }));
  if (!module) return;
  const rows = listInstructions(module).map(cellsOf);
  const list = el("div");
  const draw = (page: string[][]): HTMLElement =>
    table(
      ["Computation", "Name", "Opcode", "Shape", "Op", "Source"],
      page.map(([computation, name, opcode, shape, op, source]) => [
        wrapping(muted(computation)),
        wrapping(name),
        opcode,
        wrapping(shape),
        wrapping(op),
        source,
      ]),
    );
  const filter = (text: string): void =>
    list.replaceChildren(
      pagedList(
        job,
        rows.filter((cells) => cells.join(" ").toLowerCase().includes(text)),
        draw,
      ),
    );
  job.add(
    el("div", { className: "controls" }, el("h3", {}, module.name), searchBox("Filter instructions", filter)),
    list,
  );
  filter("");
}
