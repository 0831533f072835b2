// What ran, across the files of all hosts, in order of time.
import type { DebugEvent } from "../gen/tensorflow/core/protobuf/debug_event_decode.js";
import type { NamedSource } from "../io/source.js";
import { warn } from "../io/warning.js";
import { type DumpOptions, readEvents } from "./dump.js";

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

/** Unless told otherwise, TensorFlow keeps this many of the latest graph traces, and as many eager ops. */
const DEFAULT_BUFFER = 1000;

/** A call is recorded after its graph's traces, so a call from before the first trace shows that traces were lost. */
class LostTraces {
  readonly #calledEarly = new Set<string>();
  #hasTraces = false;
  isCertain = false;

  see({ what }: DebugEvent): void {
    if (what.case === "execution" && !this.#hasTraces && what.value.graphId) this.#calledEarly.add(what.value.graphId);
    if (what.case !== "graphExecutionTrace") return;
    this.#hasTraces = true;
    this.isCertain ||= this.#calledEarly.has(what.value.tfdbgContextId);
  }
}

/** A dump does not record its buffer's size. Full buffers show as whole thousands, or as one round count in two files. */
function looksFull(cursor: Cursor, all: Cursor[]): boolean {
  const { count } = cursor;
  if (count === 0) return false;
  return (
    count % DEFAULT_BUFFER === 0 || (count % 10 === 0 && all.some((other) => other !== cursor && other.count === count))
  );
}

function warnOfFullBuffer(cursors: Cursor[], lost: LostTraces, options: DumpOptions | undefined): void {
  const full = cursors.find((cursor) => looksFull(cursor, cursors));
  if (!full && !lost.isCertain) return;
  const sign = full
    ? `it holds exactly ${full.count} records`
    : "functions were called before the first trace that was kept";
  const message = `${sign}, so TensorFlow's circular buffer was probably full and the earliest ops are missing; dump again with circular_buffer_size=-1`;
  warn(options, { code: "full-buffer", message, file: full?.file });
}

function earliest(cursors: Cursor[]): Cursor | undefined {
  let best: Cursor | undefined;
  for (const cursor of cursors) {
    if (cursor.next && (!best?.next || cursor.next.wallTime < best.next.wallTime)) best = cursor;
  }
  return best;
}

/** Merges files by wall time, keeping the order of each. At the end, it warns if their start seems to be missing. */
export async function* timeline(files: NamedSource[], options: DumpOptions | undefined): AsyncGenerator<Moment, void> {
  const cursors = files.map(
    (file): Cursor => ({ file: file.name, events: readEvents(file, options), count: 0, next: undefined }),
  );
  const lost = new LostTraces();
  try {
    for (const cursor of cursors) cursor.next = (await cursor.events.next()).value;
    for (let cursor = earliest(cursors); cursor?.next; cursor = earliest(cursors)) {
      lost.see(cursor.next);
      yield { event: cursor.next, file: cursor.file, index: cursor.count++ };
      cursor.next = (await cursor.events.next()).value;
    }
  } finally {
    for (const { events } of cursors) await events.return?.();
  }
  warnOfFullBuffer(cursors, lost, options);
}
