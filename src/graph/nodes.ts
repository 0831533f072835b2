import type { NodeDef } from "../gen/tensorflow/core/framework/node_def_mini.js";
import { attrTexts, formatAttrValue } from "./attr-text.js";
import { type FunctionNode, functionNode, functionsOf } from "./functions.js";
import type { Model } from "./model.js";

/** One node of a graph or a function. In its attributes, a tensor of up to 16 elements shows its values. */
export interface GraphNode extends FunctionNode {
  /** Where it asks to run, or "". */
  device: string;
}

function graphNode(node: NodeDef): GraphNode {
  return { ...functionNode(node, attrTexts(node.attr, formatAttrValue)), device: node.device };
}

function nodesOf(model: Pick<Model, "graph">, functionName: string | undefined): NodeDef[] {
  const functions = functionsOf(model);
  if (functionName === undefined) return model.graph.node;
  const definition = functions.findLast(({ signature }) => signature?.name === functionName);
  if (!definition) throw new RangeError(`the model has no function named ${functionName}`);
  return definition.nodeDef;
}

/** The nodes of the model's graph, or of one of its functions, in stored order. Throws if it has no such function. */
export function listNodes(model: Pick<Model, "graph">, functionName?: string): GraphNode[] {
  return nodesOf(model, functionName).map(graphNode);
}

/** A node that was found, and the function that it is in, if any. */
export interface FoundNode extends GraphNode {
  function?: string;
}

/** The nodes that pass `test`, in the graph and then in each of its functions. */
export function findNodes(
  model: Pick<Model, "graph">,
  test: (node: Pick<NodeDef, "name" | "op">) => boolean,
): FoundNode[] {
  const inFunctions = functionsOf(model).flatMap(({ signature, nodeDef }) =>
    nodeDef.filter(test).map((node) => ({ ...graphNode(node), function: signature?.name ?? "" })),
  );
  return [...model.graph.node.filter(test).map(graphNode), ...inFunctions];
}

/** What one of a node's `inputs` refers to. */
export interface NodeInput {
  /** The name of a node, or of an argument of the function. */
  node: string;
  /** A control input carries no value, and only waits for that node to run. */
  isControl: boolean;
}

/** Reads an input as a graph spells it (`a`, `a:1` or `^a`), or as a function does (`a:output:0`). */
export function parseNodeInput(input: string): NodeInput {
  const isControl = input.startsWith("^");
  return { node: input.slice(isControl ? 1 : 0).split(":", 1)[0], isControl };
}
