// A few bytes can stand for a large object, so a file's size alone does not bound the memory that decoding takes.
import { checkLimit } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";

/** The limit on what one message may become. */
export interface DecodedSizeOptions {
  /**
   * The most memory that the objects of one decoded message may take, beside its strings and byte arrays.
   * It is estimated before anything is built. Default: 1 GiB.
   */
  maxDecodedBytes?: number | undefined;
}

export function maxDecodedBytesOf(options: DecodedSizeOptions | undefined): number {
  return checkLimit("maxDecodedBytes", options?.maxDecodedBytes ?? 2 ** 30);
}

export function checkDecodedSize(cost: number, options: DecodedSizeOptions | undefined, offset = 0): void {
  const limit = maxDecodedBytesOf(options);
  if (cost <= limit) return;
  const detail = `the decoded message would take about ${Math.ceil(cost)} bytes, which exceeds maxDecodedBytes (${limit})`;
  throw new DecodeError("too-large", offset, detail);
}

// Parsing takes more than decoding does: JSON is held twice, as plain values and as messages.
const BRACKET_COST = 400;
const SEPARATOR_COST = 48;

/** About how many bytes of objects some JSON or text format would become. */
export function costOfText(text: string): number {
  let cost = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "{" || char === "<" || char === "[") cost += BRACKET_COST;
    else if (char === ":" || char === ",") cost += SEPARATOR_COST;
  }
  return cost;
}
