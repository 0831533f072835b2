import type { DescMessage, Message, Registry } from "@bufbuild/protobuf";
import { fromText } from "@bufbuild/protobuf/txtpb";
import { DecodeError } from "../wire/errors.js";

/**
 * Reads protobuf's text format. Unlike Protobuf-ES's, its error says on which line the fault lies.
 * `before` is what precedes `text` in its file.
 */
export function parseText(schema: DescMessage, text: string, registry?: Registry, before = ""): Message {
  const faultIn = (part: string): string | undefined => {
    try {
      fromText(schema, part, { registry });
    } catch (error) {
      return (error as Error).message;
    }
    return undefined;
  };

  try {
    return fromText(schema, text, { registry });
  } catch (error) {
    const fault = (error as Error).message;
    const lines = text.trimEnd().split("\n");
    // The parser stops at its first fault. So that lies in the shortest run of lines which gives the
    // same error whatever follows; the "@" keeps a cut from looking like a missing brace.
    let first = 1;
    let last = lines.length;
    while (first < last) {
      const middle = (first + last) >> 1;
      const part = lines.slice(0, middle).join("\n");
      if (faultIn(`${part}\n`) === fault && faultIn(`${part}\n@`) === fault) last = middle;
      else first = middle + 1;
    }
    const earlier =
      before +
      lines
        .slice(0, first - 1)
        .map((line) => `${line}\n`)
        .join("");
    throw new DecodeError(
      "malformed",
      new TextEncoder().encode(earlier).length,
      `line ${earlier.split("\n").length}: ${fault}`,
    );
  }
}
