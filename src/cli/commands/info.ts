import { stat } from "node:fs/promises";
import { shapeText } from "../../graph/attrs.js";
import type { SignatureTensor } from "../../graph/signatures.js";
import { type Inspection, inspect } from "../../inspect/inspect.js";
import type { FileSummary, GraphSummary } from "../../inspect/summaries.js";
import type { NamedSource } from "../../io/source.js";
import { openDirectory } from "../../node/directory.js";
import { openFile } from "../../node/files.js";
import { openPattern } from "../inputs.js";
import { type Output, withOutput } from "../output.js";
import { onWarning, printError, printNote, showProgress } from "../report.js";
import { type Cell, countsText, plural, printLine, printTable } from "../table.js";

/** A SavedModel's directory stands for its model file; any other, for all its files. */
async function filesAt(path: string): Promise<NamedSource[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return openPattern(path);
  const files = await openDirectory(path);
  const model = files.find(({ name }) => name === "saved_model.pb" || name === "saved_model.pbtxt");
  if (files.length === 0) printNote(`${path}: an empty directory`);
  return (model ? [model] : files).map((file) => openFile(file.path));
}

type Section = [title: string, header: string[], rows: Cell[][]];

function graphSections({ tags, tensorflowVersion, nodes, functions, signatures, ops }: GraphSummary): Section[] {
  const tensorRows = (role: string, tensors: SignatureTensor[]): Cell[][] =>
    tensors.map(({ name, dtype, shape }) => [role, name, dtype, shapeText(shape)]);
  const facts = [
    tags.length > 0 && `tags ${tags.join(",")}`,
    tensorflowVersion && `TensorFlow ${tensorflowVersion}`,
    plural(nodes, "node"),
    plural(functions, "function"),
  ];
  return [
    [facts.filter(Boolean).join(", "), [], []],
    ...signatures.map(
      ({ name, inputs, outputs }): Section => [
        `signature ${name}`,
        [],
        [...tensorRows("in", inputs), ...tensorRows("out", outputs)],
      ],
    ),
    [`ops: ${countsText(ops)}`, [], []],
  ];
}

function sectionsOf(summary: FileSummary): Section[] {
  switch (summary.kind) {
    case "model":
      return summary.graphs.flatMap(graphSections);
    case "events":
      return [
        [
          plural(summary.tags.length, "tag"),
          ["TAG", "PLUGIN", "COUNT", "LAST STEP"],
          summary.tags.map((t) => [t.tag, t.plugin, t.count, t.lastStep]),
        ],
      ];
    case "tfdbg":
      return [[[countsText(summary.events), ...summary.modes.map((mode) => `mode ${mode}`)].join("; "), [], []]];
    case "examples": {
      const rows = summary.features.map(({ name, kinds, isSequence, rows, minLength, maxLength }) => [
        name,
        `${isSequence ? "steps of " : ""}${kinds.join(" or ") || "no kind"}`,
        minLength === maxLength ? minLength : `${minLength} to ${maxLength}`,
        rows,
      ]);
      return [
        [`features of the first ${plural(summary.sampledRows, "row")}`, ["NAME", "KIND", "LENGTH", "ROWS"], rows],
      ];
    }
    case "hlo":
      return [
        [
          `module ${summary.name}, ${plural(summary.computations, "computation")}, ${plural(summary.instructions, "instruction")}`,
          [],
          [],
        ],
        [`opcodes: ${countsText(summary.opcodes)}`, [], []],
      ];
    case "profile":
      return [
        [
          plural(summary.planes.length, "plane"),
          ["PLANE", "LINES", "EVENTS"],
          summary.planes.map((p) => [p.name, p.lines, p.events]),
        ],
      ];
  }
}

async function printInspection(out: Output, path: string, found: Inspection): Promise<void> {
  const { type, format, compression, records, candidates, summary } = found;
  const hasFormat = format !== "other" && format !== "empty";
  const facts = [
    type,
    hasFormat && format,
    compression !== "none" && compression,
    records !== undefined && plural(records, "record"),
  ].filter(Boolean);
  await printLine(out, `${path}: ${found.description}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`);
  if (candidates.length > 0) await printLine(out, `  could be ${candidates.join(" or ")}`);
  for (const [title, header, rows] of summary ? sectionsOf(summary) : []) {
    await printLine(out, `  ${title}`);
    await printTable(out, header, rows, "    ");
  }
}

async function report(out: Output, file: NamedSource, json: boolean | undefined): Promise<void> {
  showProgress(() => `reading ${file.name}`);
  const found = await inspect(file);
  await (json ? out.writeJson({ path: file.name, ...found }) : printInspection(out, file.name, found));
  if (!found.problem) return;
  await out.flush();
  const isLiveLog =
    found.problem.code === "truncated" && (found.summary?.kind === "events" || found.summary?.kind === "tfdbg");
  if (isLiveLog) onWarning({ message: `${found.problem.message}; the file may still be being written` });
  else printError({ message: found.problem.message });
}

export function run(paths: string[], { json }: { json?: boolean }): Promise<void> {
  return withOutput(async (out) => {
    for (const path of paths) {
      for (const file of (await filesAt(path).catch(printError)) ?? []) await report(out, file, json).catch(printError);
    }
  });
}
