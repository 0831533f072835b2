// The parsers of text format and of rows do not count memory as our decoders do, so their text is estimated first.
import { type DecodedSizeOptions, maxDecodedBytesOf, tooLargeToDecode } from "../wire/decoded-size.js";

// Parsing takes more than decoding does: JSON is held twice, as plain values and as messages.
const BRACKET_COST = 400;
const SEPARATOR_COST = 48;
/** The parser of text format gathers each string in a growing list of numbers. */
const STRING_BYTE_COST = 24;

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

/** `costOfText`, and what the longest string takes while it is parsed. */
export function costOfTextFormat(text: string): number {
  let longest = 0;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    length = char === '"' || char === "\n" ? 0 : length + 1;
    longest = Math.max(longest, length);
    // An escape is one byte, which is written as \n, \377 or \xff.
    if (char === "\\") at += "0123x".includes(text[at + 1]) ? 3 : 1;
  }
  return costOfText(text) + longest * STRING_BYTE_COST;
}

/** What comes before "exceeds maxDecodedBytes" when the cost is an estimate. */
export function estimated(subject: string, cost: number): string {
  return `${subject} would take about ${Math.ceil(cost)} bytes, which`;
}

/** Refuses text that would pass `maxDecodedBytes` once it is parsed. `costOf` is one of the estimates above. */
export function checkTextCost(
  text: string,
  costOf: (text: string) => number,
  options: DecodedSizeOptions | undefined,
  offset = 0,
): void {
  const limit = maxDecodedBytesOf(options);
  // Most texts are too short to pass the limit, whatever they hold.
  if (text.length * (BRACKET_COST + STRING_BYTE_COST) <= limit) return;
  const cost = costOf(text);
  if (cost > limit) throw tooLargeToDecode(offset, limit, estimated("the decoded message", cost));
}
