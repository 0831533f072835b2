// Nesting is not stored. It follows from the times of the events on one line.
import type { XEvent, XLine, XPlane } from "../gen/tsl/profiler/protobuf/xplane_decode.js";
import { integerStat } from "./planes.js";

export interface Times {
  count: number;
  totalPs: bigint;
  selfPs: bigint;
}

interface Span {
  readonly start: bigint;
  readonly end: bigint;
  readonly times: Times;
}

/** Puts each span before those that it contains. */
function outerFirst(a: Span, b: Span): number {
  if (a.start !== b.start) return a.start < b.start ? -1 : 1;
  return Number(b.end - a.end);
}

/** Gives each moment to the span that started last of those then running, so that none is counted twice. */
function addSelfTimes(spans: Span[]): void {
  const running: Span[] = [];
  let now = 0n;
  const finishLast = (): void => {
    const { end, times } = running.pop() as Span;
    if (end <= now) return;
    times.selfPs += end - now;
    now = end;
  };
  for (const span of spans.sort(outerFirst)) {
    while (running.length > 0 && running[running.length - 1].end <= span.start) finishLast();
    if (running.length > 0) running[running.length - 1].times.selfPs += span.start - now;
    now = span.start;
    running.push(span);
  }
  while (running.length > 0) finishLast();
}

/** Adds each event of some lines to its `Times`. An event that has none is as if it were not there. */
export function addTimes(plane: XPlane, lines: XLine[], timesOf: (event: XEvent) => Times | undefined): void {
  const deviceStartOf = integerStat(plane, "device_offset_ps");
  const deviceDurationOf = integerStat(plane, "device_duration_ps");
  const selfDurationOf = integerStat(plane, "self_duration_ps");
  for (const { events } of lines) {
    // The two clocks have different origins, so a line's starts must all come from one.
    const hasDeviceStarts = events.every((event) => deviceStartOf(event) !== undefined);
    const spans: Span[] = [];
    for (const event of events) {
      const times = timesOf(event);
      if (!times) continue;
      const duration = deviceDurationOf(event) ?? event.durationPs;
      times.totalPs += duration;
      if (event.data.case === "numOccurrences") {
        // A total of several runs has no place in time.
        times.count += Number(event.data.value);
        times.selfPs += selfDurationOf(event) ?? duration;
      } else {
        const start = (hasDeviceStarts ? deviceStartOf(event) : event.data.value) ?? 0n;
        times.count++;
        spans.push({ start, end: start + duration, times });
      }
    }
    addSelfTimes(spans);
  }
}
