// Ten times a profile's events must take at most twelve times as long.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { XSpace } from "tfproto/mini/tensorflow/profiler";
import { readProfile, summarizeProfile, toTraceJson } from "tfproto/profile";
import { fixturePath } from "../../tests/support/helpers.js";
import { type Job, nodeJob, race } from "../race.js";
import { atMost, printTable, time } from "../report.js";

/** The sample has 272 events, so this makes about 50,000, and then 500,000. */
const COPIES = 184;
/** Longer than the sample's run, so that no copy lies inside another. */
const COPY_PS = 10n ** 12n;

/** A profile that TensorFlow recorded, as if its steps had gone on for longer. */
function longerProfile(copies: number): Uint8Array {
  const space = XSpace.fromBinary(readFileSync(fixturePath("profiles/cpu.xplane.pb")));
  for (const line of space.planes.flatMap(({ lines }) => lines)) {
    line.events = Array.from({ length: copies }, (_, copy) =>
      line.events.map((event) => {
        const offsetPs = (event.data.value ?? 0n) + BigInt(copy) * COPY_PS;
        return { ...event, data: { case: "offsetPs" as const, value: offsetPs } };
      }),
    ).flat();
  }
  return XSpace.toBinary(space);
}

/** Each gives how much it made. */
const WORK: Record<string, (space: XSpace) => number> = {
  "The table by op": (space) => summarizeProfile(space, { by: "op" }).length,
  "The table by event": (space) => summarizeProfile(space, { by: "event" }).length,
  "The trace"(space) {
    let length = 0;
    for (const piece of toTraceJson(space)) length += piece.length;
    return length;
  },
};

export function job(work: string, copies: string): Job {
  const bytes = longerProfile(Number(copies));
  return async () => assert.ok(WORK[work](await readProfile(bytes)) > 0);
}

export async function profile(): Promise<void> {
  const rows: string[][] = [];
  for (const work of Object.keys(WORK)) {
    const { small, large } = await race(
      { small: nodeJob("profile", work, `${COPIES}`), large: nodeJob("profile", work, `${10 * COPIES}`) },
      5,
    );
    rows.push([work, `${time(small)} ms`, `${time(large)} ms`, atMost(`Profile: ${work}`, large / small, 12)]);
  }
  printTable("A profile, from its bytes", ["Work", "50,000 events", "500,000 events", "Growth"], rows);
}
