import { type FoundNode, findNodes, listNodes } from "../../../graph/nodes.js";
import { matcher, pathOrStdin } from "../../inputs.js";
import { checkFunctionName, originText, readModelAt } from "../../model-input.js";
import { type Output, withOutput } from "../../output.js";
import { printNote } from "../../report.js";
import { printLine, printTable } from "../../table.js";

interface Flags {
  function?: string;
  tags?: string[];
  json?: boolean;
}

async function printNode(out: Output, node: FoundNode): Promise<void> {
  const { name, op, inputs, device, attributes } = node;
  const fullName = node.function === undefined ? name : `${name}@${node.function}`;
  const parts = [`${fullName} = ${op}(${inputs.join(", ")})`, device && `on ${device}`, originText(node)];
  await printLine(out, parts.filter(Boolean).join("  "));
  await printTable(out, [], Object.entries(attributes), "    ");
}

export async function run(given: string | undefined, pattern: string | undefined, flags: Flags): Promise<void> {
  const path = pathOrStdin(given);
  const matches = matcher(pattern);
  const model = await readModelAt(path, flags.tags);
  if (flags.function !== undefined) checkFunctionName(model, flags.function);
  const isPicked = ({ name, op }: Pick<FoundNode, "name" | "op">): boolean => matches(name) || matches(op);
  const searchesAll = pattern !== undefined && flags.function === undefined;
  const nodes = searchesAll ? findNodes(model, isPicked) : listNodes(model, flags.function).filter(isPicked);
  if (nodes.length === 0) {
    const hasOthers = !searchesAll && flags.function === undefined && model.graph.library?.function.length;
    const hint = hasOthers ? "; the model's functions have nodes of their own, which --function lists" : "";
    printNote(`${path}: ${pattern === undefined ? "there are no nodes" : `no node matches ${pattern}`}${hint}`);
  }
  await withOutput(async (out) => {
    for (const node of nodes) await (flags.json ? out.writeJson(node) : printNode(out, node));
  });
}
