// The Trace Event format, laid out as TensorFlow's converter does it.
import type { XEvent, XLine, XPlane, XSpace } from "../gen/tsl/profiler/protobuf/xplane_decode.js";
import {
  devicePlanes,
  eventName,
  HOST_PLANE,
  hasEvents,
  integerOf,
  metadataOf,
  PS_PER_US,
  planesOf,
  statName,
  statsOf,
  statText,
} from "./planes.js";

/** An event of the format that Perfetto and `chrome://tracing` open. */
export type ProfileTraceEvent =
  /** Names or orders a process or, if it has a `tid`, a thread. */
  | { ph: "M"; pid: number; tid?: number; name: string; args: { name: string } | { sort_index: number } }
  /** Something that took time. `ts` and `dur` are in microseconds. */
  | { ph: "X"; pid: number; tid: number; ts: number; dur: number; name: string; args?: Record<string, string> };

interface Process {
  readonly pid: number;
  readonly plane: XPlane;
}

const HOST_PID = 701;
const HIDDEN_LINE = "Async XLA Ops";
const HIDDEN_STAT = /^(_r|_p|_pt|_c|_ct|flops|kernel_details|program_id|symbol_id)$/;
const HIDDEN_EVENT =
  /^(Memory(Allocation|Deallocation)|ParallelInterleaveInitializeInput|(Prefetch|ParallelInterleave|ParallelMap|MapAndBatch|ParseExample)(Produce|Consume))$/;

/** A line that starts later than this, 106 days, counts from 1970: its picoseconds do not fit in 64 bits. */
const LATEST_RELATIVE_NS = 9_223_372_036_854_775n;

function threadId(line: XLine): number {
  return Number(BigInt.asUintN(32, line.displayId || line.id));
}

function recordedStart(planes: XPlane[]): bigint | undefined {
  const plane = planes.find(({ name }) => name === "Task Environment");
  return integerOf(plane?.stats.find(({ metadataId }) => statName(plane, metadataId) === "profile_start_time"));
}

/** Time 0 for the lines that count from 1970: the profile's start, or the first such line's if that is earlier. */
function wallClockOrigin(planes: XPlane[]): bigint {
  const starts = planes.flatMap(({ lines }) => lines.map(({ timestampNs }) => timestampNs));
  starts.push(recordedStart(planes) ?? 0n);
  const wallClock = starts.filter((start) => start > LATEST_RELATIVE_NS);
  return wallClock.sort((a, b) => Number(a - b))[0] ?? 0n;
}

function* labels({ pid, plane }: Process): Generator<ProfileTraceEvent> {
  yield { ph: "M", pid, name: "process_name", args: { name: plane.name } };
  yield { ph: "M", pid, name: "process_sort_index", args: { sort_index: pid } };
  const threads = new Map(plane.lines.map((line, position) => [threadId(line), { line, position }]));
  for (const [tid, { line, position }] of [...threads].sort(([a], [b]) => a - b)) {
    const name = line.displayName || line.name;
    if (name) yield { ph: "M", pid, tid, name: "thread_name", args: { name } };
    const order = plane.name === HOST_PLANE ? position + 1 : tid;
    yield { ph: "M", pid, tid, name: "thread_sort_index", args: { sort_index: order } };
  }
}

function nameAndArgs(plane: XPlane, event: XEvent): { name: string; args?: Record<string, string> } {
  const { name = "", displayName = "" } = metadataOf(plane, event) ?? {};
  // A map, because a stat may be called `__proto__`.
  const args = new Map<string, string>();
  if (displayName) args.set("long_name", name);
  for (const stat of statsOf(plane, event)) {
    const key = statName(plane, stat.metadataId);
    const text = HIDDEN_STAT.test(key) ? undefined : statText(plane, stat);
    if (text !== undefined) args.set(key, text);
  }
  const shown = args.get("step_name") ?? (displayName || name);
  return args.size === 0 ? { name: shown } : { name: shown, args: Object.fromEntries(args) };
}

function* spans({ pid, plane }: Process, originNs: bigint): Generator<ProfileTraceEvent> {
  for (const line of plane.lines) {
    if ((line.displayName || line.name) === HIDDEN_LINE) continue;
    const tid = threadId(line);
    const startPs = 1000n * (line.timestampNs > LATEST_RELATIVE_NS ? line.timestampNs - originNs : line.timestampNs);
    for (const event of line.events) {
      if (HIDDEN_EVENT.test(eventName(plane, event))) continue;
      const offsetPs = event.data.case === "offsetPs" ? event.data.value : 0n;
      const ts = Number(startPs + offsetPs) / PS_PER_US;
      // Viewers do not draw an event of no length.
      const dur = Math.max(Number(event.durationPs), 1) / PS_PER_US;
      yield { ph: "X", pid, tid, ts, dur, ...nameAndArgs(plane, event) };
    }
  }
}

/** The host and its devices, numbered as the converter does it, and then every other plane that has events. */
function processesOf(planes: XPlane[]): Process[] {
  const known = [
    ...planes.filter(({ name }) => name === HOST_PLANE).map((plane) => ({ pid: HOST_PID, plane })),
    ...devicePlanes(planes).map((plane) => ({ pid: Number(plane.id) + 1, plane })),
  ];
  const numbered = new Set(known.map(({ plane }) => plane));
  const lastPid = known.reduce((last, { pid }) => Math.max(last, pid), HOST_PID);
  const others = planes.filter((plane) => !numbered.has(plane) && hasEvents(plane));
  return known.concat(others.map((plane, position) => ({ pid: lastPid + 1 + position, plane })));
}

/** Yields the trace of every plane: the names of processes and threads, and then the events in stored order. */
export function* toTraceEvents(space: XSpace): Generator<ProfileTraceEvent, void> {
  const planes = planesOf(space);
  const processes = processesOf(planes);
  for (const each of processes.toSorted((a, b) => a.pid - b.pid)) yield* labels(each);
  const originNs = wallClockOrigin(planes);
  for (const each of processes) yield* spans(each, originNs);
}

/** Yields the text of a whole `trace.json` in pieces, since a large trace does not fit in one string. */
export function* toTraceJson(space: XSpace): Generator<string, void> {
  yield '{"displayTimeUnit":"ns","metadata":{"highres-ticks":true},"traceEvents":[';
  let separator = "\n";
  for (const event of toTraceEvents(space)) {
    yield separator + JSON.stringify(event);
    separator = ",\n";
  }
  yield "\n]}\n";
}
