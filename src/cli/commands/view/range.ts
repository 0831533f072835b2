// The Range header, as RFC 9110 defines it in section 14.
import { Refusal } from "./refusal.js";

/** `end` is the last byte. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** `FIRST-LAST`, `FIRST-` or `-LENGTH`. */
const ONE_RANGE = /^bytes=[ \t,]*(?:(\d+)-(\d*)|-(\d+))[ \t,]*$/i;

/** Undefined if the whole file is to be sent: a server may ignore any header but one valid range of bytes. */
export function rangeOf(header: string, size: number): ByteRange | undefined {
  const match = ONE_RANGE.exec(header);
  if (!match) return undefined;
  const [, first, last, length] = match;
  if (last && Number(last) < Number(first)) return undefined;
  // The last bytes of an empty file may be asked for, but no Content-Range can name them.
  if (size === 0 && Number(length) > 0) return undefined;
  const start = first ? Number(first) : Math.max(size - Number(length), 0);
  if (start >= size) throw new Refusal(416, `the file has only ${size} bytes`, { "Content-Range": `bytes */${size}` });
  return { start, end: last ? Math.min(Number(last), size - 1) : size - 1 };
}
