// Nesting is not stored. It follows from the times of the events on one line.
import type { XEvent, XLine } from "../gen/tsl/profiler/protobuf/xplane_decode.js";

export interface Times {
  count: number;
  totalPs: bigint;
  selfPs: bigint;
}

interface Span {
  readonly start: bigint;
  readonly end: bigint;
  readonly times: Times;
  /** Its time that no span inside it has taken yet. */
  ownPs: bigint;
}

/** Puts each span before those that it contains. */
function outerFirst(a: Span, b: Span): number {
  if (a.start !== b.start) return a.start < b.start ? -1 : 1;
  return Number(b.end - a.end);
}

/** Adds each event of a line to its `Times`. An event that has none, or no place in time, is as if it were not there. */
export function addLine(line: XLine, timesOf: (event: XEvent) => Times | undefined): void {
  const spans: Span[] = [];
  for (const event of line.events) {
    const times = event.data.case === "numOccurrences" ? undefined : timesOf(event);
    if (!times) continue;
    const start = event.data.value ?? 0n;
    spans.push({ start, end: start + event.durationPs, times, ownPs: event.durationPs });
    times.count++;
    times.totalPs += event.durationPs;
  }
  const open: Span[] = [];
  for (const span of spans.sort(outerFirst)) {
    while (open.length > 0 && open[open.length - 1].end < span.end) open.pop();
    if (open.length > 0) open[open.length - 1].ownPs -= span.end - span.start;
    open.push(span);
  }
  // Children that overlap each other can add up to more than their parent.
  for (const { times, ownPs } of spans) if (ownPs > 0n) times.selfPs += ownPs;
}
