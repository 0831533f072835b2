// One quick pass over JSON text, before `JSON.parse` takes it. It does not check the syntax.
import { mayMislead } from "./numbers.js";

const QUOTE = 0x22;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const COLON = 0x3a;
const CAPITAL_E = 0x45;
const OPEN_ARRAY = 0x5b;
const BACKSLASH = 0x5c;
const SMALL_E = 0x65;
const OPEN_OBJECT = 0x7b;

/** As many digits as the smallest integer that can be rounded. */
const ROUNDED_DIGITS = 16;
/** With so many digits before its point, a double still tells hundredths apart. */
const FINE_DIGITS = 12;

// In bytes of memory, for what `JSON.parse` makes.
const BRACKET_COST = 64;
const SEPARATOR_COST = 16;

export interface Survey {
  keys: number;
  /** About how much memory the parsed values take, beside their strings. */
  cost: number;
  hasMisleadingNumber: boolean;
}

/** The index after the string that opens at `start`. It is past the end of the text if the string never closes. */
export function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(quote - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length + 1;
}

/** Whether the digits at a number's point keep it so far from any integer that it cannot be rounded to one. */
function isPlainFraction(text: string, start: number, point: number): boolean {
  const tenths = text.charCodeAt(point + 1);
  const isNearInteger = (tenths === ZERO || tenths === NINE) && text.charCodeAt(point + 2) === tenths;
  return point - start <= FINE_DIGITS && !isNearInteger;
}

/** Steps over the number at `start`, and returns its end. */
function surveyNumber(text: string, start: number, survey: Survey): number {
  let end = start + 1;
  let point = text.length;
  let hasExponent = false;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code >= ZERO && code <= NINE) continue;
    if (code === POINT) point = end;
    else if (code === SMALL_E || code === CAPITAL_E) hasExponent = true;
    else if (code !== MINUS && code !== PLUS) break;
  }
  if (hasExponent || (end - start >= ROUNDED_DIGITS && !isPlainFraction(text, start, point))) {
    survey.hasMisleadingNumber ||= mayMislead(text.slice(start, end));
  }
  return end;
}

export function surveyJson(text: string): Survey {
  const survey = { keys: 0, cost: 0, hasMisleadingNumber: false };
  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = stringEnd(text, at);
    else if (code >= ZERO && code <= NINE) at = surveyNumber(text, at, survey);
    else {
      if (code === COLON) survey.keys++;
      if (code === COLON || code === COMMA) survey.cost += SEPARATOR_COST;
      else if (code === OPEN_OBJECT || code === OPEN_ARRAY) survey.cost += BRACKET_COST;
      at++;
    }
  }
  return survey;
}
