import { DecodeError } from "./errors.js";

/** Rewords a `DecodeError` to name its reason, if the bytes that failed begin at `start` with gzip's header. */
export function blameGzip(error: unknown, bytes: Uint8Array, start: number, end: number): unknown {
  const isGzip = end - start >= 3 && bytes[start] === 0x1f && bytes[start + 1] === 0x8b && bytes[start + 2] === 8;
  if (!isGzip || !(error instanceof DecodeError)) return error;
  const detail = "the data is gzip, which must be inflated first";
  return new DecodeError(error.code, error.offset, detail, { ...error, cause: error });
}
