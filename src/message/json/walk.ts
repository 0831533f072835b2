// The slow way through JSON text, for what `JSON.parse` does not tell: where a fault or a value is, how a number is
// spelled, and whether a key is repeated.
import type { TextFault } from "../../text/place.js";
import type { Step } from "./reader.js";
import { stringEnd } from "./survey.js";

/** Sees each key, and the first token of each value. `steps` lead to it. Returns true to stop the walk there. */
export type Visitor = (steps: readonly Step[], token: string) => boolean | undefined;

const TOKEN = /[\w.+-]+|[^ \t\n\r]/g;
const ATOM = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

/** Undefined if a token is not a sound string. */
function stringIn(token: string): string | undefined {
  try {
    return token[0] === '"' ? JSON.parse(token) : undefined;
  } catch {
    return undefined;
  }
}

function syntaxFault(index: number, expected: string, token: string, isLast: boolean): TextFault {
  const given = token === "" ? "the end of the text" : token.slice(0, 40).split("\n")[0];
  return { index, isUnfinished: isLast, reason: `the JSON is not valid: expected ${expected}, got ${given}` };
}

/** Returns the first fault, or the place at which `visit` stopped, which has no reason. */
export function walkJson(text: string, visit?: Visitor): TextFault | undefined {
  const steps: Step[] = [];
  /** For each open bracket, the keys so far, or undefined for an array. */
  const open: (Set<string> | undefined)[] = [];
  let expected: "a value" | "a key" | "a colon" | "a comma" | "the end" = "a value";
  let mayClose = false;
  for (let end = 0; ; ) {
    TOKEN.lastIndex = end;
    const { index, 0: start } = TOKEN.exec(text) ?? { index: end, 0: "" };
    end = start === '"' ? stringEnd(text, index) : index + start.length;
    const token = text.slice(index, end);
    const keys = open.at(-1);
    const string = stringIn(token);
    const isOpening = token === "{" || token === "[";
    let endsValue = false;

    if (mayClose && token === (keys ? "}" : "]")) {
      open.pop();
      steps.pop();
      endsValue = true;
    } else if (expected === "a value" && (isOpening || string !== undefined || ATOM.test(token))) {
      if (visit?.(steps, token)) return { index };
      endsValue = !isOpening;
      if (isOpening) {
        open.push(token === "{" ? new Set() : undefined);
        steps.push(0);
        expected = token === "{" ? "a key" : "a value";
      }
    } else if (expected === "a key" && string !== undefined) {
      if (keys?.has(string)) return { index, reason: `the key ${token.slice(0, 40)} is given twice` };
      keys?.add(string);
      steps[steps.length - 1] = string;
      if (visit?.(steps, token)) return { index };
      expected = "a colon";
    } else if (expected === "a colon" && token === ":") {
      expected = "a value";
    } else if (expected === "a comma" && token === ",") {
      if (!keys) (steps[steps.length - 1] as number)++;
      expected = keys ? "a key" : "a value";
    } else if (expected === "the end" && token === "") {
      return undefined;
    } else {
      // A word or a string that reaches the end of the text may have been cut.
      const isCut = token === "" || end > text.length || (end === text.length && /^[\w-]/.test(token));
      return syntaxFault(index, expected, token, isCut && open.length > 0);
    }

    if (endsValue) expected = open.length > 0 ? "a comma" : "the end";
    mayClose = isOpening || expected === "a comma";
  }
}
