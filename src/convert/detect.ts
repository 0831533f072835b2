// Tells the format of a file whose message type is known. The content decides, and the name settles a doubt.

import { firstFieldIn } from "../fit/fit.js";
import { maxBytesOf } from "../io/framing.js";
import type { Input, SourceOptions } from "../io/input.js";
import { peek } from "../io/zlib/inflate.js";
import { nameOf } from "../message/codec.js";
import type { MessageClass } from "../message/full-class.js";
import { codecOf } from "../message/mini-class.js";
import { looksLikeText } from "../text/decode.js";
import { HEADER_BYTES, startsWithRecord } from "../tfrecord/layout.js";
import { formatByName, type MessageFormat } from "./formats/registry.js";
import { type BinaryFormat, type Likeness, tryFormat } from "./trial.js";

const HEAD_BYTES = 1 << 16;
const GROWTH = 8;
const BINARY_FORMATS: readonly BinaryFormat[] = ["binary", "delimited"];

/** What the start of some text suggests. It is sure if it has a JSON key, or a field of the type. */
function judgeText(type: MessageClass, head: Uint8Array): { format: "json" | "text"; isSure: boolean } {
  const text = new TextDecoder().decode(head).trimStart();
  if (/^(\{|\[\s*[[\]{"])/.test(text)) return { format: "json", isSure: /^\{\s*(\}|"[^"]*"\s*:)/.test(text) };
  const firstName = firstFieldIn(text);
  const isSure = text.startsWith("# tfproto:") || codecOf(type).places.some((place) => nameOf(place) === firstName);
  return { format: "text", isSure };
}

/** The binary formats that fit best. It looks further ahead for as long as both could be right. */
async function bestBinaryFormats(
  type: MessageClass,
  input: Input,
  options: SourceOptions,
): Promise<{ formats: BinaryFormat[]; fit: Likeness }> {
  for (let size = HEAD_BYTES; ; size = Math.min(size * GROWTH, maxBytesOf(options))) {
    const head = await peek(input, size, options.signal);
    const isWhole = head.length < size;
    const fits = BINARY_FORMATS.map((format) => tryFormat(type, format, head, isWhole));
    if (!fits.includes("none") && !isWhole && size < maxBytesOf(options)) continue;
    const fit = fits.includes("clean") ? "clean" : "possible";
    return { formats: BINARY_FORMATS.filter((_, i) => fits[i] === fit), fit };
  }
}

/** The formats that an inflated input may be in, which is one unless it is in doubt. Leaves the input unread. */
export async function possibleFormats(
  type: MessageClass,
  input: Input,
  options: SourceOptions,
): Promise<MessageFormat[]> {
  if (startsWithRecord(await peek(input, HEADER_BYTES, options.signal))) return ["tfrecord"];
  const named = formatByName(input.file ?? "");
  const head = await peek(input, HEAD_BYTES, options.signal);
  if (head.length === 0) return named ? [named] : [];

  const text = looksLikeText(head) ? judgeText(type, head) : undefined;
  if (text && (named === "json" || named === "text")) return [text.isSure ? text.format : named];
  if (named === "binary" || named === "delimited") {
    const fit = tryFormat(type, named, head, head.length < HEAD_BYTES);
    if (fit === "clean" || (fit === "possible" && !text?.isSure)) return [named];
  }

  const { formats, fit } = await bestBinaryFormats(type, input, options);
  const clean = fit === "clean" ? formats : [];
  // A message that holds only a short string may be text from end to end.
  if (text?.isSure) return [text.format, ...clean];
  if (named) return clean.length === 1 ? clean : [named];
  if (text && clean.length === 0) return [text.format];
  return formats;
}
