// Protobuf-ES's text parser stops at its first fault, and does not say where that is. This finds the line by halving.
// Text that has proved sound is cut down to an outline, so all the trials together cost about one parse.
import type { TextFault } from "../text/place.js";
import { STRING_OR_COMMENT } from "./tokens.js";

/** A message or a list whose closing bracket has not come yet. */
interface Block {
  readonly isList: boolean;
  readonly names: Set<string>;
  /** The token at which its latest item starts, if an earlier item had the same name. */
  repeatStart?: number | undefined;
}

/** Sound text, less its comments, its strings' content and its repeats. It leaves the parser in the same state. */
class Outline {
  readonly #tokens: string[] = [];
  readonly #blocks: Block[] = [{ isList: false, names: new Set() }];

  add(lines: string): void {
    for (const [token, quote] of lines.matchAll(new RegExp(`${STRING_OR_COMMENT.source}|[\\w.+-]+|\\S`, "g"))) {
      if (!token.startsWith("#")) this.#addToken(quote ? '""' : token);
    }
  }

  #addToken(token: string): void {
    const block = this.#blocks[this.#blocks.length - 1];
    // A field starts at its name, and an item of a list at its comma.
    const startsItem = block.isList ? token === "," : /^[a-z_]/i.test(token) && this.#tokens.at(-1) !== ":";
    if (startsItem) {
      if (block.repeatStart !== undefined) this.#tokens.length = block.repeatStart;
      block.repeatStart = block.names.has(token) ? this.#tokens.length : undefined;
      block.names.add(token);
    }
    this.#tokens.push(token);
    if ("{<[".includes(token)) this.#blocks.push({ isList: token === "[", names: new Set() });
    else if ("}>]".includes(token) && this.#blocks.length > 1) this.#blocks.pop();
  }

  get hasOpenBlock(): boolean {
    return this.#blocks.length > 1;
  }

  toString(): string {
    return this.#tokens.join(" ");
  }
}

/** The start of a line near the middle of a run of lines, or undefined if it is one line. */
function middleLine(text: string, start: number, end: number): number | undefined {
  const middle = (start + end - 1) >> 1;
  const lineStarts = [text.indexOf("\n", middle) + 1, text.lastIndexOf("\n", middle) + 1];
  return lineStarts.find((at) => at > start && at < end);
}

/** Finds the start of the faulty line. `failsAlike` says whether other text gives the same error. */
export function findFaultyLine(text: string, failsAlike: (trial: string) => boolean): TextFault {
  const sound = new Outline();
  let start = 0;
  const { length } = text.trimEnd();
  let end = length;
  for (let middle = middleLine(text, start, end); middle !== undefined; middle = middleLine(text, start, end)) {
    const half = text.slice(start, middle);
    const trial = `${sound}\n${half}`;
    // A true fault gives its error whatever follows. The cut itself would pass for a missing brace.
    if (failsAlike(`${trial};@`) && failsAlike(trial)) {
      end = middle;
    } else {
      sound.add(half);
      start = middle;
    }
  }
  if (end < length) return { index: start };
  sound.add(text.slice(start));
  return { index: start, isUnfinished: sound.hasOpenBlock };
}
