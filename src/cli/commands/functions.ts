import { stat } from "node:fs/promises";
import {
  type Argument,
  describeFunction,
  type FunctionDetail,
  type FunctionNode,
  listFunctions,
} from "../../graph/functions.js";
import { readModel } from "../../graph/model.js";
import { openDirectory } from "../../node/directory.js";
import { openPath, STDIN } from "../inputs.js";
import { type Output, withOutput } from "../output.js";
import { printNote, UsageError } from "../report.js";
import { didYouMean } from "../suggest.js";
import { type Cell, printLine, printTable } from "../table.js";

/** A training step can have hundreds of arguments. */
const SHOWN_ARGUMENTS = 3;

function argumentsText(list: Argument[]): string {
  const shown = list.slice(0, SHOWN_ARGUMENTS).map(({ name, type }) => `${name}: ${type}`);
  return [...shown, ...(list.length > SHOWN_ARGUMENTS ? [`${list.length - SHOWN_ARGUMENTS} more`] : [])].join(", ");
}

function originText({ originalNodeNames, originalFuncNames }: FunctionNode): string {
  const origins = Array.from({ length: Math.max(originalNodeNames.length, originalFuncNames.length) }, (_, i) =>
    [originalNodeNames[i], originalFuncNames[i] && `in ${originalFuncNames[i]}`].filter(Boolean).join(" "),
  );
  return origins.length > 0 ? `was ${origins.join(", ")}` : "";
}

async function printFunction(out: Output, detail: FunctionDetail): Promise<void> {
  const sections: [string, Cell[][]][] = [
    ["inputs", detail.inputs.map(({ name, type }) => [name, type])],
    ["outputs", detail.outputs.map(({ name, type }) => [name, type])],
    ["attributes", Object.entries(detail.attributes)],
    ["nodes", detail.nodes.map((node) => [node.name, `${node.op}(${node.inputs.join(", ")})`, originText(node)])],
    ["calls", detail.calls.map((name) => [name])],
    ["returns", Object.entries(detail.returns)],
    ["control returns", Object.entries(detail.controlReturns)],
  ];
  await printLine(out, detail.name);
  for (const [title, rows] of sections.filter(([, { length }]) => length > 0)) {
    await printLine(out, `  ${title}`);
    await printTable(out, [], rows, "    ");
  }
}

export async function run(
  path: string,
  name: string | undefined,
  { tags, json }: { tags?: string[]; json?: boolean },
): Promise<void> {
  const isDirectory = path !== STDIN && (await stat(path)).isDirectory();
  const model = await readModel(isDirectory ? await openDirectory(path) : openPath(path), { tags });
  const functions = listFunctions(model);
  await withOutput(async (out) => {
    if (name !== undefined) {
      const detail = describeFunction(model, name);
      if (detail) return json ? out.writeJson(detail) : printFunction(out, detail);
      throw new UsageError(
        `the model has no function named ${name}${didYouMean(
          name,
          functions.map((f) => f.name),
        )}`,
      );
    }
    if (functions.length === 0) printNote(`${path}: the model has no functions`);
    if (json) for (const summary of functions) await out.writeJson(summary);
    else
      await printTable(
        out,
        ["FUNCTION", "NODES", "SIGNATURE"],
        functions.map((f) => [f.name, f.nodeCount, `(${argumentsText(f.inputs)}) -> (${argumentsText(f.outputs)})`]),
      );
  });
}
