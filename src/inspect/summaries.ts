// A summary for each kind of file. Each is plain data, ready for `JSON.stringify`.
import type { Example, SequenceExample } from "../gen/tensorflow/core/example/example_mini.js";
import type { Feature } from "../gen/tensorflow/core/example/feature_mini.js";
import { GraphDef } from "../gen/tensorflow/core/framework/graph_mini.js";
import type { DebugEvent } from "../gen/tensorflow/core/protobuf/debug_event_mini.js";
import type { MetaGraphDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import type { Event } from "../gen/tensorflow/core/util/event_mini.js";
import type { XSpace } from "../gen/tsl/profiler/protobuf/xplane_mini.js";
import type { HloModuleProto } from "../gen/xla/service/hlo_mini.js";
import type { ModelMessage } from "../graph/decode.js";
import { countOps } from "../graph/functions.js";
import { metaGraphsOf } from "../graph/model.js";
import { listSignatures, type Signature } from "../graph/signatures.js";
import { modeName } from "../tfdbg/health.js";

/** One graph of a model. A bare GraphDef has no tags and no signatures. */
export interface GraphSummary {
  tags: string[];
  tensorflowVersion: string;
  nodes: number;
  functions: number;
  signatures: Signature[];
  /** Node counts by op, those in functions included. */
  ops: Record<string, number>;
}

/** One feature over the sampled rows. */
export interface FeatureSummary {
  name: string;
  /** `int64`, `float` or `bytes`; several, if rows disagree. */
  kinds: string[];
  /** Whether it is one of a SequenceExample's feature lists. Its lengths are then those of a step. */
  isSequence: boolean;
  /** How many of the sampled rows have it. */
  rows: number;
  minLength: number;
  maxLength: number;
}

/** What a file holds, by kind. */
export type FileSummary =
  | { kind: "events"; tags: { tag: string; plugin: string; count: number; lastStep: string }[] }
  | { kind: "tfdbg"; events: Record<string, number>; modes: string[] }
  | { kind: "examples"; sampledRows: number; features: FeatureSummary[] }
  | { kind: "model"; graphs: GraphSummary[] }
  | {
      kind: "hlo";
      name: string;
      entryComputation: string;
      computations: number;
      instructions: number;
      opcodes: Record<string, number>;
    }
  | { kind: "profile"; hosts: string[]; planes: { name: string; lines: number; events: number }[] };

/** Builds a summary from a file's messages, one at a time. */
export interface Summarizer<Shape> {
  /** How many messages it wants to see. */
  readonly limit: number;
  add(message: Shape): void;
  finish(): FileSummary;
}

function tally(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

const OLDER_PLUGINS: Partial<Record<string, string>> = {
  simpleValue: "scalars",
  histo: "histograms",
  image: "images",
  audio: "audio",
};

export function eventSummarizer(): Summarizer<Event> {
  const tags = new Map<string, { tag: string; plugin: string; count: number; lastStep: bigint }>();
  return {
    limit: Number.POSITIVE_INFINITY,
    add({ what, step }) {
      for (const { tag, metadata, value } of what.case === "summary" ? what.value.value : []) {
        const plugin = metadata?.pluginData?.pluginName ?? OLDER_PLUGINS[value.case ?? ""] ?? "";
        const series = tags.get(tag) ?? { tag, plugin, count: 0, lastStep: step };
        series.count++;
        series.lastStep = step;
        tags.set(tag, series);
      }
    },
    finish: () => ({
      kind: "events",
      tags: Array.from(tags.values(), (series) => ({ ...series, lastStep: `${series.lastStep}` })),
    }),
  };
}

export function debugSummarizer(): Summarizer<DebugEvent> {
  const events = new Map<string, number>();
  const modes = new Set<number>();
  return {
    limit: Number.POSITIVE_INFINITY,
    add({ what }) {
      tally(events, what.case ?? "empty");
      if (what.case === "execution" || what.case === "graphExecutionTrace") modes.add(what.value.tensorDebugMode);
    },
    finish: () => ({ kind: "tfdbg", events: Object.fromEntries(events), modes: Array.from(modes, modeName) }),
  };
}

export function exampleSummarizer(): Summarizer<Example | SequenceExample> {
  const features = new Map<string, FeatureSummary>();
  let sampledRows = 0;
  const note = (name: string, isSequence: boolean, steps: Feature[]): void => {
    const key = `${isSequence} ${name}`;
    const feature = features.get(key) ?? {
      name,
      kinds: [],
      isSequence,
      rows: 0,
      minLength: Number.POSITIVE_INFINITY,
      maxLength: 0,
    };
    features.set(key, feature);
    feature.rows++;
    for (const { kind } of steps) {
      const kindName = kind.case?.replace("List", "");
      if (kindName && !feature.kinds.includes(kindName)) feature.kinds.push(kindName);
      feature.minLength = Math.min(feature.minLength, kind.value?.value.length ?? 0);
      feature.maxLength = Math.max(feature.maxLength, kind.value?.value.length ?? 0);
    }
  };
  return {
    limit: 1000,
    add(row) {
      sampledRows++;
      const isSequence = row.$typeName === "tensorflow.SequenceExample";
      for (const [name, feature] of Object.entries((isSequence ? row.context : row.features)?.feature ?? {}))
        note(name, false, [feature]);
      for (const [name, list] of Object.entries((isSequence && row.featureLists?.featureList) || {}))
        note(name, true, list.feature);
    },
    finish() {
      const sorted = [...features.keys()].sort().map((key) => features.get(key) as FeatureSummary);
      return {
        kind: "examples",
        sampledRows,
        features: sorted.map((f) => ({ ...f, minLength: Math.min(f.minLength, f.maxLength) })),
      };
    },
  };
}

function graphSummary(graph: GraphDef, metaGraph?: MetaGraphDef): GraphSummary {
  return {
    tags: metaGraph?.metaInfoDef?.tags ?? [],
    tensorflowVersion: metaGraph?.metaInfoDef?.tensorflowVersion ?? "",
    nodes: graph.node.length,
    functions: graph.library?.function.length ?? 0,
    signatures: listSignatures({ metaGraph }),
    ops: countOps({ graph }),
  };
}

export function modelSummary(message: ModelMessage): FileSummary {
  if (message.$typeName === "tensorflow.GraphDef") return { kind: "model", graphs: [graphSummary(message)] };
  return {
    kind: "model",
    graphs: metaGraphsOf(message).map((meta) => graphSummary(meta.graphDef ?? GraphDef.create(), meta)),
  };
}

export function hloSummary({ name, entryComputationName, computations }: HloModuleProto): FileSummary {
  const instructions = computations.flatMap((computation) => computation.instructions);
  const opcodes = new Map<string, number>();
  for (const { opcode } of instructions) tally(opcodes, opcode);
  return {
    kind: "hlo",
    name,
    entryComputation: entryComputationName,
    computations: computations.length,
    instructions: instructions.length,
    opcodes: Object.fromEntries([...opcodes].sort((a, b) => b[1] - a[1])),
  };
}

export function profileSummary({ hostnames, planes }: XSpace): FileSummary {
  return {
    kind: "profile",
    hosts: hostnames,
    planes: planes.map(({ name, lines }) => ({
      name,
      lines: lines.length,
      events: lines.reduce((sum, { events }) => sum + events.length, 0),
    })),
  };
}
