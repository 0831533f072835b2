// TensorFlow's readings of a profile, in the form that ours have.
import { expect } from "vitest";

/** The converter adds lines with ids from here on. */
const FIRST_DERIVED_THREAD = 0xdeadbeef;

/**
 * A trace without what TensorFlow's converter derives: some lines, the thread pool's regions, some args,
 * and the number that it puts after a step's name.
 */
export function withoutDerived(events) {
  const isStored = ({ ph, tid, name }) =>
    ph && !(tid >= FIRST_DERIVED_THREAD && tid < FIRST_DERIVED_THREAD + 16) && name !== "ThreadpoolListener::Region";
  return events.filter(isStored).map(({ args = {}, ...event }) => {
    const { group_id, is_eager: _, ...stored } = args;
    if (group_id === undefined || stored.step_name === undefined) return { ...event, args: stored };
    delete stored.step_name;
    return { ...event, name: event.name.replace(/ \d+$/, ""), args: stored };
  });
}

/** Rows by their names, since ties may come in any order. */
export const byName = (rows) => Object.fromEntries(rows.map((row) => [`${row.name} ${row.type ?? row.plane}`, row]));

export function expectedOpRows(opStats) {
  return byName(
    opStats.map(({ on, name, type, count, totalUs, selfUs }) => ({
      plane: on === "Host" ? "/host:CPU" : expect.stringMatching(/^\/device:/),
      name,
      type,
      count,
      totalUs: expect.closeTo(totalUs, 7),
      selfUs: expect.closeTo(selfUs, 7),
    })),
  );
}

export function expectedEventRows(totals) {
  return byName(
    Object.entries(totals).flatMap(([plane, events]) =>
      Object.entries(events).map(([name, { count, totalPs, selfPs }]) => ({
        plane,
        name,
        count,
        totalUs: totalPs / 1e6,
        selfUs: selfPs / 1e6,
      })),
    ),
  );
}

/**
 * A plane from lines of events, each `[name, startUs, durationUs, stats]`. The stats in `shared` belong to the
 * metadata of the event of that name. A name `LONG|SHORT` has a display name.
 */
export function planeOf(name, lines, shared = {}) {
  const plane = { name, eventMetadata: {}, statMetadata: {} };
  const idIn = (table, entry) => {
    const known = Object.values(table).find((each) => each.name === entry.name);
    const id = known?.id ?? BigInt(Object.keys(table).length + 1);
    table[id] ??= { id, ...entry };
    return id;
  };
  const statsOf = (stats = {}) =>
    Object.entries(stats).map(([key, value]) => ({
      metadataId: idIn(plane.statMetadata, { name: key }),
      value: typeof value === "string" ? { case: "strValue", value } : { case: "uint64Value", value: BigInt(value) },
    }));
  const eventOf = ([names, startUs, durationUs, stats]) => {
    const [long, displayName] = names.split("|");
    return {
      metadataId: idIn(plane.eventMetadata, { name: long, displayName, stats: statsOf(shared[names]) }),
      data: { case: "offsetPs", value: BigInt(startUs * 1e6) },
      durationPs: BigInt(durationUs * 1e6),
      stats: statsOf(stats),
    };
  };
  plane.lines = Object.entries(lines).map(([line, events], i) => ({
    id: BigInt(i + 1),
    name: line,
    events: events.map(eventOf),
  }));
  return plane;
}

/** The microseconds in which some event of a line was running, added up over the lines. */
export function coveredUs(plane, lines) {
  const statOf = ({ stats }, name) =>
    stats.find(({ metadataId }) => plane.statMetadata[metadataId].name === name)?.value.value;
  let covered = 0n;
  for (const { events } of lines) {
    const spans = events.map((event) => {
      const start = statOf(event, "device_offset_ps") ?? event.data.value;
      return [start, start + (statOf(event, "device_duration_ps") ?? event.durationPs)];
    });
    let reached = 0n;
    for (const [start, end] of spans.sort(([a], [b]) => Number(a - b))) {
      if (end <= reached) continue;
      covered += end - (start > reached ? start : reached);
      reached = end;
    }
  }
  return Number(covered) / 1e6;
}

export const selfSum = (rows) => rows.reduce((sum, { selfUs }) => sum + selfUs, 0);
