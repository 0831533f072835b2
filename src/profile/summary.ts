import type { XEvent, XPlane, XSpace } from "../gen/tsl/profiler/protobuf/xplane_decode.js";
import { type WarningOptions, warn } from "../io/warning.js";
import { compareText } from "../text/compare.js";
import { refuse } from "../wire/errors.js";
import { devicePlanes, eventName, findStat, HOST_PLANE, PS_PER_US, planesOf, statsOf } from "./planes.js";
import { addLine, type Times } from "./times.js";

/** The time that one op took, or all the events of one name. Threads add up, so it can pass the wall time. */
export interface ProfileRow {
  /** Such as `/host:CPU`. Ops are summed over all devices, and several are then named as `/device:GPU:*`. */
  plane: string;
  name: string;
  /** The op's type. It is undefined in a table by event. */
  type: string | undefined;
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

type Label = Pick<ProfileRow, "name" | "type">;

/** `NAME:TYPE`. A type that starts with a small letter is JAX's, whose names may hold anything. */
const TENSORFLOW_OP = /^([A-Za-z\d.][\w./>-]*):([A-Z_]\w*)$/;
const JAX_OP = /^([^:]*):([a-z_][a-z\d_]*(?:\[.*\])?)$/;

function parseOp(text: string): Label | undefined {
  if (text.startsWith("Iterator::")) return { name: text, type: "Dataset" };
  const match = TENSORFLOW_OP.exec(text) ?? JAX_OP.exec(text);
  return match ? { name: match[1], type: match[2] } : undefined;
}

/** On a device, whatever an event gives as its op is one, though it may have no type. */
function parseDeviceOp(text: string): Label | undefined {
  return text === "" ? undefined : (parseOp(text) ?? { name: text.replace(/:$/, ""), type: "" });
}

function deviceOpOf(plane: XPlane, event: XEvent): string {
  return findStat(plane, statsOf(plane, event), "tf_op") ?? "";
}

function rowOf(plane: string, label: Label, parts: Iterable<Times>): ProfileRow {
  let count = 0;
  let totalPs = 0n;
  let selfPs = 0n;
  for (const part of parts) {
    // One run of an op can launch several kernels, so it ran as often as the most frequent of them.
    count = Math.max(count, part.count);
    totalPs += part.totalPs;
    selfPs += part.selfPs;
  }
  return { plane, ...label, count, totalUs: Number(totalPs) / PS_PER_US, selfUs: Number(selfPs) / PS_PER_US };
}

/** Sums some planes into a row for each key that has a label. */
function tabulate(
  title: string,
  planes: XPlane[],
  keyOf: (plane: XPlane, event: XEvent) => string,
  labelOf: (key: string) => Label | undefined,
): ProfileRow[] {
  const groups = new Map<string, { label: Label | undefined; byEvent: Map<string, Times> }>();
  const timesOf = (key: string, name: string): Times | undefined => {
    if (!groups.has(key)) groups.set(key, { label: labelOf(key), byEvent: new Map() });
    const group = groups.get(key);
    if (!group?.label) return undefined;
    if (!group.byEvent.has(name)) group.byEvent.set(name, { count: 0, totalPs: 0n, selfPs: 0n });
    return group.byEvent.get(name);
  };
  for (const plane of planes) {
    for (const line of plane.lines) addLine(line, (event) => timesOf(keyOf(plane, event), eventName(plane, event)));
  }
  return [...groups.values()].flatMap(({ label, byEvent }) => (label ? [rowOf(title, label, byEvent.values())] : []));
}

function opRows(planes: XPlane[]): ProfileRow[] {
  const hosts = planes.filter(({ name }) => name === HOST_PLANE);
  const devices = devicePlanes(planes);
  const first = devices[0]?.name ?? "";
  const title = devices.every(({ name }) => name === first) ? first : first.replace(/^(\/device:\w+:).*/s, "$1*");
  return tabulate(HOST_PLANE, hosts, eventName, parseOp).concat(tabulate(title, devices, deviceOpOf, parseDeviceOp));
}

function eventRows(planes: XPlane[]): ProfileRow[] {
  return planes.flatMap((plane) => tabulate(plane.name, [plane], eventName, (name) => ({ name, type: undefined })));
}

function longestFirst(a: ProfileRow, b: ProfileRow): number {
  return b.selfUs - a.selfUs || compareText(a.name, b.name);
}

function warnOfTotals(planes: XPlane[], options: WarningOptions | undefined): void {
  let count = 0;
  for (const { events } of planes.flatMap(({ lines }) => lines)) {
    for (const { data } of events) if (data.case === "numOccurrences") count++;
  }
  if (count === 0) return;
  const message = `the table leaves out events that are stored only as a total, with no start time: ${count} in all`;
  warn(options, { code: "left-out", message });
}

/** Where the time went, with the greatest self time first. */
export function summarizeProfile(space: XSpace, options?: SummarizeProfileOptions): ProfileRow[] {
  const by = options?.by;
  if (by !== undefined && by !== "op" && by !== "event") refuse('"op" or "event" for the option "by"', by);
  const planes = planesOf(space);
  warnOfTotals(planes, options);
  let rows = by === "event" ? [] : opRows(planes);
  if (by !== "op" && rows.length === 0) rows = eventRows(planes);
  return rows.sort(longestFirst);
}

/** Adds whole picoseconds, so that the sum has no stray digits. */
function addTimes(aUs: number, bUs: number): number {
  return Math.round((aUs + bUs) * PS_PER_US) / PS_PER_US;
}

/** One table from those of several hosts, whose profiles need not fit in memory together. */
export function sumTables(tables: ProfileRow[][]): ProfileRow[] {
  const sums = new Map<string, ProfileRow>();
  for (const row of tables.flat()) {
    const key = JSON.stringify([row.plane, row.name, row.type]);
    const sum = sums.get(key) ?? { ...row, count: 0, totalUs: 0, selfUs: 0 };
    sum.count += row.count;
    sum.totalUs = addTimes(sum.totalUs, row.totalUs);
    sum.selfUs = addTimes(sum.selfUs, row.selfUs);
    sums.set(key, sum);
  }
  return [...sums.values()].sort(longestFirst);
}
