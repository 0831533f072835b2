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

export function isNonFinite(text: string): boolean {
  return NON_FINITE.test(text);
}

/** For text that is known to spell a finite number. */
export function numberLiteral(text: string): Literal {
  return new Literal(text, /[.e]/i.test(text) ? "float" : "int64");
}

/** The number that a value spells, where a kind says that it must be one. */
export function asLiteral(value: PlainValue): Literal | undefined {
  if (typeof value !== "string") return value instanceof Literal ? value : undefined;
  if (BOOLEAN.test(value)) return new Literal(value.toLowerCase(), "boolean");
  if (isNonFinite(value)) return new Literal(value, "float");
  return DECIMAL.test(value) ? numberLiteral(value) : undefined;
}

/** The nearest double. */
export function doubleOf({ text, kind }: Literal): number {
  if (kind === "boolean") return Number(text === "true");
  const double = Number(text);
  if (!Number.isNaN(double) || /nan/i.test(text)) return double;
  return text.startsWith("-") ? -Infinity : Infinity;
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
  if (literal.kind === "boolean") return doubleOf(literal);
  const digits = literal.kind === "int64" ? literal.text : wholeDigitsOf(literal.text);
  if (digits === undefined) return undefined;
  if (digits.length <= SAFE_LENGTH) return Number(digits);
  const integer = BigInt(digits);
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

/**
 * Whether 32 bits would do more to a number than ordinary rounding does. `double` is its `doubleOf`. A number that is
 * spelled just as we print a float is that float, and comes back as it was written.
 */
export function changesAsFloat({ text }: Literal, double: number): boolean {
  const float = Math.fround(double);
  if (float === 0) return /^[^e]*[1-9]/i.test(text);
  if (!Number.isFinite(float)) return !isNonFinite(text);
  const isClose = Math.abs(float - double) < LEAST_CHANGE && Math.abs(double) <= Number.MAX_SAFE_INTEGER;
  return !isClose && text !== floatText(float);
}
