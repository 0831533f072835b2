// Which op an event stands for.
import type { XEvent, XPlane } from "../gen/tsl/profiler/protobuf/xplane_decode.js";
import { eventName, metadataOf, textStat } from "./planes.js";

/** What a row of the table stands for. */
export interface RowLabel {
  readonly name: string;
  readonly type: string | undefined;
  readonly module?: string | undefined;
}

/** TensorFlow's word for the type of what is no op of a framework. */
const UNKNOWN_TYPE = "Unknown";

/** `NAME:TYPE`. A type that starts with a small letter is JAX's, whose names may hold anything. */
const TENSORFLOW_OP = /^([A-Za-z\d.][\w./>-]*):([A-Z_]\w*)$/;
const JAX_OP = /^([^:]*):([a-z_][a-z\d_]*)(?:\[.*\])?$/;

/** What XLA gives in place of an op, for all the kernels of a program alike. */
const PLACEHOLDER = /^(XlaModule|Thunk)?:?$/;
/** The types of TensorFlow's ops that run a whole XLA program. */
const LAUNCHER_TYPE = /^(_XlaRun|XlaLaunch(V2)?|(Stateful)?PartitionedCall|__inference_.*)$/;

/** The op that an event of the host is named for, if it is one. */
export function parseOp(text: string): RowLabel | undefined {
  if (text.startsWith("Iterator::")) return { name: text, type: "Dataset" };
  const match = TENSORFLOW_OP.exec(text) ?? JAX_OP.exec(text);
  return match ? { name: match[1], type: match[2] } : undefined;
}

/** The last part of a name, without its number or its parameters: `add` for `jit(f)/add_1`. */
function typeInName(name: string): string {
  const [last] = name.slice(name.lastIndexOf("/") + 1).split("[", 1);
  return last.replace(/_\d+$/, "") || UNKNOWN_TYPE;
}

function parseDeviceOp(text: string): RowLabel | undefined {
  if (PLACEHOLDER.test(text)) return undefined;
  if (!text.endsWith(":")) return parseOp(text) ?? { name: text, type: UNKNOWN_TYPE };
  // JAX leaves the type empty.
  const name = text.slice(0, -1);
  return { name, type: typeInName(name) };
}

/** Labels a device's events: by the framework's op where there is one, else by the HLO op, else by the kernel. */
export function deviceOps(plane: XPlane): (event: XEvent) => RowLabel {
  const frameworkOpOf = textStat(plane, "tf_op");
  const hloOpOf = textStat(plane, "hlo_op");
  const moduleOf = textStat(plane, "hlo_module");
  return (event) => {
    const op = parseDeviceOp(frameworkOpOf(event) ?? "");
    const hloOp = hloOpOf(event);
    const onlyLaunches = hloOp && op && LAUNCHER_TYPE.test(op.type ?? "");
    if (op && !onlyLaunches) return op;
    // A TPU's event is named by its instruction's whole text, and displayed by the instruction's name.
    const name = hloOp || metadataOf(plane, event)?.displayName || eventName(plane, event);
    return { name, type: UNKNOWN_TYPE, module: moduleOf(event) || undefined };
  };
}
