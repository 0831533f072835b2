// Names the failing field. The path is built from the inside out, as an error unwinds, so success costs nothing.
import type { Reader } from "../wire/reader.js";
import type { Writer } from "../wire/writer.js";
import { type AnyMessage, snakeCase } from "./codec.js";

/**
 * What errors say of a message's fields, by number. `hasIndex` marks a list whose items come one by one.
 * `name` is the name in the schema, where it is not the plain snake case of `local`.
 */
export type FieldNames = Readonly<Record<number, readonly [local: string, hasIndex?: boolean, name?: string]>>;

/** Adds the field that `tag` starts to the reader's path, and returns the error. */
export function readFailed(error: unknown, r: Reader, names: FieldNames, tag: number, message: AnyMessage): unknown {
  const field = names[tag >>> 3];
  if (!field) return error;
  const [local, hasIndex, name = snakeCase(local)] = field;
  // The item being read is the one after those in the list.
  const index = hasIndex ? `[${message[local].length}]` : "";
  r.path = `.${name}${index}${r.path}`;
  return error;
}

/** Adds the writer's field to its path, and points it at the message's own field, for the parent to name. */
export function writeFailed(error: unknown, w: Writer, names: FieldNames, ownTag: number): unknown {
  const field = names[w.field >>> 3];
  if (field) {
    const [local, , name = snakeCase(local)] = field;
    w.path = `.${name}${w.path}`;
  }
  w.field = ownTag;
  return error;
}

function keyInPath(key: unknown): string {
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
