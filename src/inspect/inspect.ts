import { openAnything } from "../convert/open.js";
import type { ByteSource } from "../io/source.js";
import type { Compression } from "../io/zlib/inflate.js";
import { maxDecodedBytesOf } from "../wire/decoded-size.js";
import { DecodeError, type DecodeErrorCode, locate } from "../wire/errors.js";
import { type Format, identify } from "./identify.js";
import type { FileKind, FileSummary } from "./kinds/registry.js";
import { hasRows, type InspectOptions, summarize } from "./summarize.js";

/** What a file is. It is plain data, ready for `JSON.stringify`. */
export interface Inspection {
  /** Branch on this, never on `description`. */
  kind: FileKind;
  /** The full name of its message, or null if that is unknown or uncertain. */
  type: string | null;
  /** For a record file or a delimited stream, how many it has before any damage. */
  records?: number;
  format: Format;
  compression: Compression;
  /** What it is, in words. */
  description: string;
  /** When `type` is null, the types that the evidence allows. */
  candidates: string[];
  summary?: FileSummary;
  /** The first damage found. In a live log, `truncated` is normal. As in an `Error`, `cause` is not enumerable. */
  problem?: { code: DecodeErrorCode; offset: number; message: string; cause?: unknown };
}

function withProblem(found: Inspection, error: DecodeError): Inspection {
  const { code, offset, message } = error;
  let { description } = found;
  if (found.kind === "empty") description = `a damaged ${found.compression} stream`;
  else if (code === "truncated" && !hasRows(found)) description = `${description}, cut short`;
  const problem = Object.defineProperty({ code, offset, message }, "cause", { value: error });
  return { ...found, description, problem };
}

/**
 * Says what a file is, by its content and not its name. When the evidence allows several types it lists
 * them, and picks none. Damage is reported in `problem`; only a source that cannot be read rejects.
 */
export async function inspect(source: ByteSource, options?: InspectOptions): Promise<Inspection> {
  maxDecodedBytesOf(options);
  const file = await openAnything(source, options?.signal);
  const { input, compression } = file;
  try {
    const identity = await identify(file.ahead, options);
    const { kind, type, format, description, candidates } = identity;
    const isEmptyShard = format === "empty" && compression !== "none";
    const count = hasRows(identity) || isEmptyShard ? { records: 0 } : {};
    const found: Inspection = { kind, type, ...count, format, compression, description, candidates };
    try {
      await summarize(input, identity, found, options);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      return withProblem(found, locate(error, { file: input.file }) as DecodeError);
    }
    return file.damage && !hasRows(identity) ? withProblem(found, file.damage) : found;
  } finally {
    await input.close();
  }
}
