import { type Argument, describeFunction, type FunctionDetail, listFunctions } from "../../../graph/functions.js";
import { pathOrStdin } from "../../inputs.js";
import { checkFunctionName, originText, readModelAt } from "../../model-input.js";
import { type Output, withOutput } from "../../output.js";
import { printNote } from "../../report.js";
import { type Cell, printLine, printTable } from "../../table.js";

/** A training step can have hundreds of arguments. */
const SHOWN_ARGUMENTS = 3;

function argumentsText(list: Argument[]): string {
  const shown = list.slice(0, SHOWN_ARGUMENTS).map(({ name, type }) => `${name}: ${type}`);
  return [...shown, ...(list.length > SHOWN_ARGUMENTS ? [`${list.length - SHOWN_ARGUMENTS} more`] : [])].join(", ");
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
  given: string | undefined,
  name: string | undefined,
  { tags, json }: { tags?: string[]; json?: boolean },
): Promise<void> {
  const path = pathOrStdin(given);
  const model = await readModelAt(path, tags);
  if (name !== undefined) checkFunctionName(model, name);
  const detail = name === undefined ? undefined : describeFunction(model, name);
  await withOutput(async (out) => {
    if (detail) return json ? out.writeJson(detail) : printFunction(out, detail);
    const functions = listFunctions(model);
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
