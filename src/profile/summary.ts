import type { XEvent, XLine, XPlane, XSpace } from "../gen/tsl/profiler/protobuf/xplane_decode.js";
import type { WarningOptions } from "../io/warning.js";
import { compareText } from "../text/compare.js";
import { refuse } from "../wire/errors.js";
import { deviceOps, parseOp, type RowLabel } from "./ops.js";
import { devicePlanes, eventName, HOST_PLANE, PS_PER_US, planesOf } from "./planes.js";
import { addTimes, type Times } from "./times.js";
import { workLines } from "./work-lines.js";

/** The time that one op took, or all the events of one name. Threads and streams add up, so it can pass the wall time. */
export interface ProfileRow {
  /** Such as `/host:CPU`. Ops are summed over all devices, and several are then named as `/device:GPU:*`. */
  plane: string;
  /** On a device, the framework's op where there is one, else the HLO op, else the kernel. */
  name: string;
  /** The op's type, which is `Unknown` for an HLO op or a kernel. It is undefined in a table by event. */
  type: string | undefined;
  /** The XLA program of an HLO op, where the profile names it. */
  module: string | undefined;
  count: number;
  /** Microseconds, what ran inside it included. */
  totalUs: number;
  /** Microseconds, less those of the ops (or, by event, the events) directly inside it. */
  selfUs: number;
}

/** Options for `summarizeProfile`. */
export interface SummarizeProfileOptions extends WarningOptions {
  /** What a row stands for. Default: `op` if the profile has ops, and otherwise `event`. */
  by?: "op" | "event" | undefined;
}

/** A row's name, after its program's if it has one: the names of HLO ops repeat from one program to the next. */
export function opText({ name, module }: ProfileRow): string {
  return module === undefined ? name : `${module}/${name}`;
}

/** Some of a plane's lines, and the row that each of their events belongs to. */
interface Selection {
  readonly plane: XPlane;
  readonly lines: XLine[];
  labelOf(event: XEvent): RowLabel | undefined;
}

interface Group {
  readonly label: RowLabel;
  /** One for each of the kernels or instructions that make up the op. */
  readonly parts: Map<string, Times>;
}

function keyOf({ name, type, module }: RowLabel): string {
  return `${type}\0${module}\0${name}`;
}

function rowOf(plane: string, { label: { name, type, module }, parts }: Group): ProfileRow {
  let count = 0;
  let totalPs = 0n;
  let selfPs = 0n;
  for (const part of parts.values()) {
    // One run of an op can launch several kernels, so it ran as often as the most frequent of them.
    count = Math.max(count, part.count);
    totalPs += part.totalPs;
    selfPs += part.selfPs;
  }
  return { plane, name, type, module, count, totalUs: Number(totalPs) / PS_PER_US, selfUs: Number(selfPs) / PS_PER_US };
}

function tabulate(title: string, selections: Selection[]): ProfileRow[] {
  const groups = new Map<string, Group>();
  for (const { plane, lines, labelOf } of selections) {
    addTimes(plane, lines, (event) => {
      const label = labelOf(event);
      if (!label) return undefined;
      const { parts } = getOrAdd(groups, keyOf(label), () => ({ label, parts: new Map() }));
      return getOrAdd(parts, eventName(plane, event), () => ({ count: 0, totalPs: 0n, selfPs: 0n }));
    });
  }
  return Array.from(groups.values(), (group) => rowOf(title, group));
}

function getOrAdd<Value>(map: Map<string, Value>, key: string, make: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

function hostOpRows(planes: XPlane[]): ProfileRow[] {
  const select = (plane: XPlane): Selection => ({
    plane,
    lines: plane.lines,
    labelOf: (event) => parseOp(eventName(plane, event)),
  });
  return tabulate(HOST_PLANE, planes.filter(({ name }) => name === HOST_PLANE).map(select));
}

function deviceOpRows(planes: XPlane[]): ProfileRow[] {
  const devices = devicePlanes(planes);
  const first = devices[0]?.name ?? "";
  const title = devices.every(({ name }) => name === first) ? first : first.replace(/^(\/device:\w+:).*/s, "$1*");
  const select = (plane: XPlane): Selection => ({ plane, lines: workLines(plane), labelOf: deviceOps(plane) });
  return tabulate(title, devices.map(select));
}

function eventRows(plane: XPlane): ProfileRow[] {
  const labelOf = (event: XEvent): RowLabel => ({ name: eventName(plane, event), type: undefined });
  return tabulate(plane.name, [{ plane, lines: plane.lines, labelOf }]);
}

function longestFirst(a: ProfileRow, b: ProfileRow): number {
  return b.selfUs - a.selfUs || compareText(a.name, b.name);
}

/** Where the time went, with the greatest self time first. By op, a device's self times add up to its busy time. */
export function summarizeProfile(space: XSpace, options?: SummarizeProfileOptions): ProfileRow[] {
  const by = options?.by;
  if (by !== undefined && by !== "op" && by !== "event") refuse('"op" or "event" for the option "by"', by);
  const planes = planesOf(space);
  let rows = by === "event" ? [] : hostOpRows(planes).concat(deviceOpRows(planes));
  if (by !== "op" && rows.length === 0) rows = planes.flatMap(eventRows);
  return rows.sort(longestFirst);
}

/** Adds whole picoseconds, so that the sum has no stray digits. */
function addMicroseconds(a: number, b: number): number {
  return Math.round((a + b) * PS_PER_US) / PS_PER_US;
}

/** One table from those of several hosts, whose profiles need not fit in memory together. */
export function sumTables(tables: ProfileRow[][]): ProfileRow[] {
  // A host with no ops gave its events, which have no place in a table of the others' ops.
  const opTables = tables.filter(([row]) => row?.type !== undefined);
  const sums = new Map<string, ProfileRow>();
  for (const row of (opTables.length > 0 ? opTables : tables).flat()) {
    const sum = getOrAdd(sums, `${row.plane}\0${keyOf(row)}`, () => ({ ...row, count: 0, totalUs: 0, selfUs: 0 }));
    sum.count += row.count;
    sum.totalUs = addMicroseconds(sum.totalUs, row.totalUs);
    sum.selfUs = addMicroseconds(sum.selfUs, row.selfUs);
  }
  return [...sums.values()].sort(longestFirst);
}
