// A model's main graph, or one of its functions, as things that can be drawn and followed.

import type { FunctionDef, NodeDef } from "../../../../src/gen/mini/tensorflow.js";
import { describeFunction, type FunctionDetail, type Model, parseNodeInput } from "../../../../src/graph/index.js";

/** A node, or an input or output of a function. */
export interface Vertex {
  readonly scope: Scope;
  readonly name: string;
  /** The op, or for an input or output, words such as "Input DT_FLOAT". */
  readonly kind: string;
  readonly inputs: readonly string[];
  readonly node?: NodeDef;
}

interface Wiring {
  readonly ports: Record<"inputs" | "outputs" | "controlOutputs", Vertex[]>;
  readonly vertices: Vertex[];
  readonly byName: Map<string, Vertex>;
  readonly users: Map<Vertex, Set<Vertex>>;
}

export class Scope {
  /** Undefined for the main graph. */
  readonly functionName: string | undefined;
  readonly nodes: Vertex[];
  /** Made when it is first needed, since a model can have thousands of functions. */
  #wiring: Wiring | undefined;

  constructor(
    private readonly model: Model,
    readonly definition?: FunctionDef,
  ) {
    this.functionName = definition && (definition.signature?.name ?? "");
    const nodes = definition?.nodeDef ?? model.graph.node;
    this.nodes = nodes.map((node) => ({ scope: this, name: node.name, kind: node.op, inputs: node.input, node }));
  }

  get name(): string {
    return this.functionName ?? "the main graph";
  }

  get detail(): FunctionDetail | undefined {
    return this.functionName === undefined ? undefined : describeFunction(this.model, this.functionName);
  }

  get ports(): Wiring["ports"] {
    return this.#wired().ports;
  }

  get vertices(): Vertex[] {
    return this.#wired().vertices;
  }

  /** What an input refers to, unless this scope has no such thing. */
  sourceOf(input: string): Vertex | undefined {
    return this.#wired().byName.get(parseNodeInput(input).node);
  }

  sourcesOf({ inputs }: Vertex): Vertex[] {
    return inputs.flatMap((input) => this.sourceOf(input) ?? []);
  }

  usersOf(vertex: Vertex): Vertex[] {
    return [...(this.#wired().users.get(vertex) ?? [])];
  }

  #wired(): Wiring {
    if (this.#wiring) return this.#wiring;
    const { inputs = [], outputs = [], returns = {}, controlReturns = {} } = this.detail ?? {};
    const port = (name: string, kind: string, ...inputs: string[]): Vertex => ({ scope: this, name, kind, inputs });
    const ports = {
      inputs: inputs.map(({ name, type }) => port(name, `Input ${type}`)),
      outputs: outputs.map(({ name, type }) => port(name, `Output ${type}`, `${returns[name] ?? ""}`)),
      controlOutputs: Object.entries(controlReturns).map(([name, node]) => port(name, "Control output", `^${node}`)),
    };
    // Nothing refers to an output, whose name may also be a node's.
    const named = [...ports.inputs, ...this.nodes];
    const vertices = [...named, ...ports.outputs, ...ports.controlOutputs];
    const users = new Map<Vertex, Set<Vertex>>();
    this.#wiring = { ports, vertices, users, byName: new Map(named.map((vertex) => [vertex.name, vertex])) };
    for (const vertex of vertices) {
      for (const source of this.sourcesOf(vertex)) users.set(source, (users.get(source) ?? new Set()).add(vertex));
    }
    return this.#wiring;
  }
}

/** A vertex, then those that lead to it or follow from it within some steps, the nearest first. */
export function neighbourhood(centre: Vertex, steps: number): Vertex[] {
  const { scope } = centre;
  const found = new Set([centre]);
  let before = [centre];
  let after = [centre];
  for (let step = 0; step < steps; step++) {
    before = [...new Set(before)].flatMap((vertex) => scope.sourcesOf(vertex));
    after = [...new Set(after)].flatMap((vertex) => scope.usersOf(vertex));
    // In turn, so that a crowd on one side cannot push the other out of a drawing.
    for (let i = 0; i < Math.max(before.length, after.length); i++)
      found.add(before[i] ?? centre).add(after[i] ?? centre);
  }
  return [...found];
}
