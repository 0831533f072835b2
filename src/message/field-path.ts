// Names the failing field. The path is built from the inside out, as an error unwinds, so success costs nothing.
import type { Reader } from "../wire/reader.js";
import type { Writer } from "../wire/writer.js";
import { type AnyMessage, type PlaceSpec, snakeCase } from "./codec.js";

/** Adds the field that `tag` starts to the cursor's path, and returns the error. `message` is one being read. */
export function fieldFailed(
  error: unknown,
  cursor: Reader | Writer,
  places: readonly PlaceSpec[],
  tag: number,
  message?: AnyMessage,
): unknown {
  for (const [no, local, label, name = snakeCase(local)] of places) {
    if (no !== tag >>> 3) continue;
    // The item being read is the one after those in the list.
    const index = message && label === "list" ? `[${message[local].length}]` : "";
    cursor.path = `.${name}${index}${cursor.path}`;
  }
  return error;
}

/** Also points the writer at the message's own field, for its parent to name. */
export function writeFailed(error: unknown, w: Writer, places: readonly PlaceSpec[], ownTag: number): unknown {
  fieldFailed(error, w, places, w.field);
  w.field = ownTag;
  return error;
}

export function keyInPath(key: unknown): string {
  return `[${typeof key === "string" ? JSON.stringify(key.slice(0, 100)) : key}]`;
}

export function readEntryFailed(error: unknown, r: Reader, key: unknown): unknown {
  r.path = keyInPath(key) + r.path;
  return error;
}

export function writeEntryFailed(error: unknown, w: Writer, tag: number, key: unknown): unknown {
  w.path = keyInPath(key) + w.path;
  w.field = tag;
  return error;
}
