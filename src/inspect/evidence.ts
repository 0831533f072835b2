// What makes bytes a message of a type that we know, and not merely decodable as one.
import type { Message } from "@bufbuild/protobuf";
import { decodeIfFits, hasUnknownFields, isName } from "../convert/fit.js";
import { TensorMetadata } from "../gen/tensorflow/compiler/tf2xla/host_compute_metadata_mini.js";
import { Example, SequenceExample } from "../gen/tensorflow/core/example/example_mini.js";
import type { Features } from "../gen/tensorflow/core/example/feature_mini.js";
import { FunctionDef } from "../gen/tensorflow/core/framework/function_mini.js";
import { NodeDef_ExperimentalDebugInfo } from "../gen/tensorflow/core/framework/node_def_mini.js";
import { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import { DebugEvent, GraphExecutionTrace } from "../gen/tensorflow/core/protobuf/debug_event_mini.js";
import { Event } from "../gen/tensorflow/core/util/event_mini.js";
import { XSpace } from "../gen/tsl/profiler/protobuf/xplane_mini.js";
import { OpMetadata } from "../gen/xla/xla_data_mini.js";
import type { MiniClass } from "../message/mini-class.js";

/** `sure` needs content that other types would not have by chance. */
export type Verdict = "sure" | "maybe" | undefined;

export interface Judge {
  readonly typeName: string;
  /** Judges samples that must all be of the type. */
  judge(samples: readonly Uint8Array[]): Verdict;
}

function judgeOf<Shape extends Message>(type: MiniClass<Shape>, weigh: (message: Shape) => Verdict): Judge {
  return {
    typeName: type.typeName,
    judge(samples) {
      let verdict: Verdict;
      for (const sample of samples) {
        const message = decodeIfFits(type, sample);
        if (!message) return undefined;
        const weight = weigh(message);
        // Fields that a newer writer added are believable only beside strong evidence.
        if (weight === "sure" || (!verdict && !hasUnknownFields(type, message))) verdict = weight;
      }
      return verdict;
    },
  };
}

function sureIf(isSure: boolean | undefined, isPossible: boolean | undefined = false): Verdict {
  return isSure ? "sure" : isPossible ? "maybe" : undefined;
}

function hasValues(features: Features | undefined): boolean {
  return Object.values(features?.feature ?? {}).some(({ kind }) => kind.case !== undefined);
}

const example = judgeOf(Example, (message) =>
  sureIf(hasValues(message.features) && !hasUnknownFields(Example, message)),
);

const sequenceExample = judgeOf(SequenceExample, (message) => {
  const lists = Object.values(message.featureLists?.featureList ?? {});
  const isEvident =
    lists.length > 0 &&
    (hasValues(message.context) || lists.some(({ feature }) => feature.some(({ kind }) => kind.case)));
  return sureIf(isEvident && !hasUnknownFields(SequenceExample, message));
});

const event = judgeOf(Event, ({ what, wallTime }) => {
  if (what.case === "fileVersion") return sureIf(what.value.startsWith("brain.Event:"));
  const values = what.case === "summary" ? what.value.value : [];
  const isSummary =
    values.length > 0 &&
    values.every(({ tag, nodeName, value, metadata }) => isName(tag || nodeName) && (value.case ?? metadata));
  return sureIf(isSummary, wallTime > 0 && what.case !== undefined);
});

function isTrace({ tfdbgContextId, opName, tensorDebugMode, tensorProto }: GraphExecutionTrace): boolean {
  return isName(tfdbgContextId) && isName(opName) && tensorDebugMode > 0 && (tensorProto?.dtype ?? 0) > 0;
}

const debugEvent = judgeOf(DebugEvent, ({ what, wallTime }) => {
  if (what.case === "debugMetadata") return sureIf(what.value.fileVersion.startsWith("debug.Event:"));
  // An Event's graph, session log and source metadata have the same field numbers as some of these.
  const isEvident =
    (what.case === "sourceFile" && isName(what.value.filePath) && isName(what.value.hostName)) ||
    (what.case === "stackFrameWithId" && isName(what.value.id) && what.value.fileLineCol !== undefined) ||
    (what.case === "graphOpCreation" && isName(what.value.opType) && isName(what.value.graphId)) ||
    (what.case === "execution" && isName(what.value.opType) && what.value.codeLocation !== undefined) ||
    (what.case === "graphExecutionTrace" && isName(what.value.tfdbgContextId) && isName(what.value.opName));
  return sureIf(isEvident && wallTime > 0, wallTime > 0 && what.case !== undefined);
});

const profile = judgeOf(XSpace, ({ planes }) => {
  const areNamed = planes.length > 0 && planes.every(({ name }) => isName(name));
  return sureIf(
    areNamed && planes.some(({ name, lines }) => name.startsWith("/") || lines.some(({ events }) => events.length > 0)),
  );
});

/** The types that are judged from samples: the records of a file, the frames of a stream, or one message. */
const judges: readonly Judge[] = [
  event,
  debugEvent,
  sequenceExample,
  example,
  profile,
  judgeOf(GraphExecutionTrace, (trace) => sureIf(isTrace(trace), isName(trace.opName))),
  judgeOf(FunctionDef, ({ signature, nodeDef }) =>
    sureIf(
      isName(signature?.name) && nodeDef.length > 0 && nodeDef.every(({ name, op }) => isName(name) && isName(op)),
    ),
  ),
  judgeOf(TensorProto, ({ dtype, tensorShape }) => sureIf(false, dtype > 0 && tensorShape !== undefined)),
  judgeOf(TensorMetadata, ({ type, shape }) => sureIf(false, type > 0 && shape !== undefined)),
  judgeOf(OpMetadata, ({ opType, opName }) => sureIf(false, isName(opType) || isName(opName))),
  judgeOf(NodeDef_ExperimentalDebugInfo, ({ originalNodeNames }) => sureIf(false, isName(originalNodeNames[0]))),
];

/** The one type that the evidence points to, or else the types that it allows. */
export function weigh(samples: readonly Uint8Array[]): { type: string | null; candidates: string[] } {
  const verdicts = judges.map(({ typeName, judge }) => ({ typeName, verdict: judge(samples) }));
  const having = (wanted: Verdict): string[] =>
    verdicts.filter(({ verdict }) => verdict === wanted).map(({ typeName }) => typeName);
  // A SequenceExample with no feature lists is an Example, so a file of them may hold both.
  const sure = having("sure").filter(
    (name, _, all) => name !== Example.typeName || !all.includes(SequenceExample.typeName),
  );
  return sure.length === 1
    ? { type: sure[0], candidates: [] }
    : { type: null, candidates: sure.length > 0 ? sure : having("maybe") };
}
