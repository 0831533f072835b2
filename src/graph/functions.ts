import type { FunctionDef } from "../gen/tensorflow/core/framework/function_mini.js";
import type { NodeDef } from "../gen/tensorflow/core/framework/node_def_mini.js";
import type { OpDef_ArgDef } from "../gen/tensorflow/core/framework/op_def_mini.js";
import { dtypeName } from "../tensor/dtypes.js";
import { compareText } from "../text/compare.js";
import { describe } from "../wire/errors.js";
import { attrTexts, functionsIn } from "./attr-text.js";
import type { Model } from "./model.js";

/** A function's input or output. */
export interface Argument {
  name: string;
  /** A dtype such as `DT_FLOAT`, or the attribute that gives it: `T`, or `N * T` for a list. */
  type: string;
}

/** A function in brief. */
export interface FunctionSummary {
  name: string;
  inputs: Argument[];
  outputs: Argument[];
  nodeCount: number;
}

/** One node of a function. */
export interface FunctionNode {
  name: string;
  op: string;
  inputs: string[];
  /** Each as short text. The exact values are in the model's `graph`. */
  attributes: Record<string, string>;
  /** What the node was before the graph was rewritten, where the model says. */
  originalNodeNames: string[];
  originalFuncNames: string[];
}

/** A function in full. */
export interface FunctionDetail extends FunctionSummary {
  /** Each as short text. */
  attributes: Record<string, string>;
  nodes: FunctionNode[];
  /** The functions that its nodes call or refer to, in name order. */
  calls: string[];
  /** For each output, the tensor that gives it. */
  returns: Record<string, string>;
  /** For each control output, the node that must run. */
  controlReturns: Record<string, string>;
}

export function functionsOf(model: Pick<Model, "graph">): FunctionDef[] {
  if (!model?.graph) throw new TypeError(`expected what readModel gives, got ${describe(model)}`);
  return model.graph.library?.function ?? [];
}

function argumentOf({ name, type, typeAttr, typeListAttr, numberAttr }: OpDef_ArgDef): Argument {
  return { name, type: `${numberAttr && `${numberAttr} * `}${typeListAttr || typeAttr || dtypeName(type)}` };
}

function summaryOf({ signature, nodeDef }: FunctionDef): FunctionSummary {
  return {
    name: signature?.name ?? "",
    inputs: signature?.inputArg.map(argumentOf) ?? [],
    outputs: signature?.outputArg.map(argumentOf) ?? [],
    nodeCount: nodeDef.length,
  };
}

export function functionNode(node: NodeDef, attributes: Record<string, string>): FunctionNode {
  return {
    name: node.name,
    op: node.op,
    inputs: [...node.input],
    attributes,
    originalNodeNames: [...(node.experimentalDebugInfo?.originalNodeNames ?? [])],
    originalFuncNames: [...(node.experimentalDebugInfo?.originalFuncNames ?? [])],
  };
}

/** The model's functions, in name order. */
export function listFunctions(model: Pick<Model, "graph">): FunctionSummary[] {
  return functionsOf(model)
    .map(summaryOf)
    .sort((a, b) => compareText(a.name, b.name));
}

/** One function in full, or undefined if the model has none of that name. */
export function describeFunction(model: Pick<Model, "graph">, name: string): FunctionDetail | undefined {
  const byName = new Map(functionsOf(model).map((definition) => [definition.signature?.name, definition]));
  const definition = byName.get(name);
  if (!definition) return undefined;
  const calls = definition.nodeDef.flatMap(({ op, attr }) => [...(byName.has(op) ? [op] : []), ...functionsIn(attr)]);
  return {
    ...summaryOf(definition),
    attributes: attrTexts(definition.attr),
    nodes: definition.nodeDef.map((node) => functionNode(node, attrTexts(node.attr))),
    calls: [...new Set(calls)].sort(compareText),
    returns: { ...definition.ret },
    controlReturns: { ...definition.controlRet },
  };
}

/** How many nodes there are of each op, in the graph and its functions together. The commonest come first. */
export function countOps(model: Pick<Model, "graph">): Record<string, number> {
  const counts = new Map<string, number>();
  for (const nodes of [...functionsOf(model).map(({ nodeDef }) => nodeDef), model.graph.node]) {
    for (const { op } of nodes) counts.set(op, (counts.get(op) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}
