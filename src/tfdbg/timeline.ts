// What ran, across the files of all hosts, in order of time.
import type { DebugEvent } from "../gen/tensorflow/core/protobuf/debug_event_decode.js";
import type { NamedSource } from "../io/source.js";
import type { Warning } from "../io/warning.js";
import type { Dump } from "./dump.js";
import { BufferWatch } from "./full-buffer.js";
import type { Program } from "./program.js";

/** An event, and where it is stored. */
export interface Moment {
  readonly event: DebugEvent;
  readonly file: string;
  readonly index: number;
}

interface Cursor {
  readonly file: string;
  readonly events: AsyncIterableIterator<DebugEvent>;
  /** How many events have been taken from it. */
  count: number;
  /** Undefined at the file's end. */
  next: DebugEvent | undefined;
}

function earliest(cursors: Cursor[]): Cursor | undefined {
  let best: Cursor | undefined;
  for (const cursor of cursors) {
    if (cursor.next && (!best?.next || cursor.next.wallTime < best.next.wallTime)) best = cursor;
  }
  return best;
}

/** Merges files by wall time, keeping the order of each. At the end, it calls `onFullBuffer` if their start seems to be missing. */
export async function* timeline(
  dump: Dump,
  files: NamedSource[],
  program: Program,
  onFullBuffer: (warning: Warning) => void,
): AsyncGenerator<Moment, void> {
  const cursors = files.map(
    (file): Cursor => ({ file: file.name, events: dump.read(file), count: 0, next: undefined }),
  );
  const watch = new BufferWatch(program);
  try {
    for (const cursor of cursors) cursor.next = (await cursor.events.next()).value;
    for (let cursor = earliest(cursors); cursor?.next; cursor = earliest(cursors)) {
      const { what, wallTime } = cursor.next;
      if (what.case === "execution") watch.seeEager(what.value, wallTime);
      else if (what.case === "graphExecutionTrace") watch.seeTrace(what.value);
      yield { event: cursor.next, file: cursor.file, index: cursor.count++ };
      cursor.next = (await cursor.events.next()).value;
    }
  } finally {
    for (const { events } of cursors) await events.return?.();
  }
  const warning = watch.warningIfFull(cursors, dump.hasGaps);
  if (warning) onFullBuffer(warning);
}
