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
