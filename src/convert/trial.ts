// One message and a stream of them have no mark of their own, so the start of a file is tried as each.
import { fitOf } from "../fit/fit.js";
import { withNewerXla } from "../fit/newer-xla.js";
import { readerOn } from "../fit/survey.js";
import type { MessageClass } from "../message/full-class.js";
import { DecodeError } from "../wire/errors.js";
import { type Reader, skip } from "../wire/reader.js";

/** `possible` bytes have unknown fields, are cut short, or hold nothing to judge by. */
export type Likeness = "clean" | "possible" | "none";

export type BinaryFormat = "binary" | "delimited";

/** Takes the next whole field or frame. Either is a message by itself. */
const TAKE_ITEM: Record<BinaryFormat, (r: Reader) => Uint8Array> = {
  binary(r) {
    const start = r.pos;
    skip(r, r.tag());
    return r.bytes.subarray(start, r.pos);
  },
  delimited: (r) => r.bytes.subarray(r.take(r.length()), r.pos),
};

/** How well `head` reads in a format. Unless it is the whole file, it may end anywhere. */
export function tryFormat(type: MessageClass, format: BinaryFormat, head: Uint8Array, isWhole: boolean): Likeness {
  const readable = withNewerXla(type);
  const r = readerOn(head);
  let hasEvidence = false;
  let hasDoubt = false;
  try {
    while (r.pos < r.end) {
      const item = TAKE_ITEM[format](r);
      const fit = fitOf(readable, { bytes: item });
      if (!fit) return "none";
      if (fit.hasUnknownFields) hasDoubt = true;
      else if (item.length > 0) hasEvidence = true;
    }
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    if (error.code !== "truncated" || (isWhole && !hasEvidence)) return "none";
    if (isWhole) hasDoubt = true;
  }
  return hasEvidence && !hasDoubt ? "clean" : "possible";
}
