// From the text of a number to its value, and what 32 bits do to it.
import { floatText } from "../../text/float.js";
import { Literal, type PlainValue } from "./values.js";

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const NON_FINITE = /^[+-]?(nan|inf|infinity)$/i;
const BOOLEAN = /^(true|false)$/i;
/** A double holds every integer of this many characters. */
const SAFE_LENGTH = 15;
const INT64_DIGITS = 19;
/** Half a cent. A number that rounding moves this far is money, a time or an id, and not a measurement. */
const LEAST_CHANGE = 0.005;

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

export function isNonFinite(text: string): boolean {
  return NON_FINITE.test(text);
}

/**
 * Reads the commonest numbers, such as `-12` and `0.25`, in one pass. With so few digits, both they and the power of
 * ten are exact in a double, so the quotient is the nearest one. Undefined for any other text, and for `007`.
 */
export function shortNumberIn(text: string): Literal | undefined {
  const { length } = text;
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (length === start || length > SAFE_LENGTH) return undefined;
  let digits = 0;
  let point = length;
  let power = 1;
  for (let at = start; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + (code - ZERO);
      if (at > point) power *= 10;
    } else if (code === POINT && point === length && at > start) point = at;
    else return undefined;
  }
  if (text.charCodeAt(start) === ZERO && point > start + 1) return undefined;
  return new Literal(text, point < length ? "float" : "int64", start === 0 ? digits / power : -digits / power);
}

/** For text that is known to spell a finite number. */
export function numberLiteral(text: string): Literal {
  return shortNumberIn(text) ?? new Literal(text, /[.e]/i.test(text) ? "float" : "int64", Number(text));
}

export function booleanLiteral(value: boolean): Literal {
  return new Literal(`${value}`, "boolean", Number(value));
}

/** The number that a value spells, where a kind says that it must be one. */
export function asLiteral(value: PlainValue): Literal | undefined {
  if (typeof value !== "string") return value instanceof Literal ? value : undefined;
  if (BOOLEAN.test(value)) return booleanLiteral(value.toLowerCase() === "true");
  if (isNonFinite(value)) return new Literal(value, "float", Number(value.replace(/inf.*/i, "Infinity")));
  return DECIMAL.test(value) ? numberLiteral(value) : undefined;
}

/** The plain digits of a whole number that has a point or an exponent. */
function wholeDigitsOf(text: string): string | undefined {
  const [, sign, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return "0";
  const count = digits.length - fraction.length + Number(exponent);
  if (count < 1 || count > INT64_DIGITS || /[1-9]/.test(digits.slice(count))) return undefined;
  return sign + digits.slice(0, count).padEnd(count, "0");
}

/** The exact value of `12`, `12.0` or `1.2e1`. Undefined for a fraction, or for more than 64 bits. */
export function integerOf(literal: Literal): number | bigint | undefined {
  const { text, kind, value } = literal;
  if (kind !== "float" && text.length <= SAFE_LENGTH) return value;
  const digits = kind === "int64" ? text : wholeDigitsOf(text);
  if (digits === undefined) return undefined;
  if (digits.length <= SAFE_LENGTH) return Number(digits);
  const integer = BigInt(digits);
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

function significantDigits(text: string): string {
  return text.replace(/e.*|\D/gi, "").replace(/^0+|(?<!0)0+$/g, "");
}

/**
 * Whether 32 bits would do more to a number than ordinary rounding does. A number that is
 * spelled just as we print a float is that float, and comes back as it was written.
 */
export function changesAsFloat({ text, value: double }: Literal): boolean {
  const float = Math.fround(double);
  if (float === 0) return /^[^e]*[1-9]/i.test(text);
  if (!Number.isFinite(float)) return !isNonFinite(text);
  // Past 2^53, even the double may not be the number that was written.
  const isDouble =
    Math.abs(double) <= Number.MAX_SAFE_INTEGER || significantDigits(text) === significantDigits(`${double}`);
  const isClose = isDouble && Math.abs(float - double) < LEAST_CHANGE;
  return !isClose && text !== floatText(float);
}
