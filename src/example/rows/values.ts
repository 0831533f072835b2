// The values of a row that has been read as text, before their kind is settled. JSON and CSV both come to these.
import { DecodeError, NO_OFFSET } from "../../wire/errors.js";
import { type Kind, labelOf, type ValueInput } from "../spec.js";

/** A number or a boolean as it was written. It keeps every digit, and can still become text. */
export class Literal {
  constructor(
    readonly text: string,
    /** What it looks like. */
    readonly kind: "int64" | "float",
  ) {}
}

export type PlainValue = Literal | string | Uint8Array;

/** A row's features, or a SequenceExample's context and feature lists. A missing feature is not in its map. */
export interface PlainRow {
  readonly features: Map<string, PlainValue[]>;
  /** The steps of each. Only a SequenceExample has this. */
  readonly featureLists?: Map<string, PlainValue[][]> | undefined;
}

/** The kinds that values can suggest. Each holds whatever those before it do. */
const WIDENING = ["int64", "float", "string", "bytes"] as const;
export type GuessedKind = (typeof WIDENING)[number];

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
/** Has too few digits to pass 64 bits. */
const SHORT_INTEGER = /^-?\d{1,18}$/;
const NON_FINITE = /^[+-]?(nan|inf|infinity)$/i;
const INT64_DIGITS = 19;
const LONGEST_QUOTE = 40;

export function badRow(detail: string, cause?: unknown): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, detail, { cause });
}

/** For text that is known to spell a number. */
export function numberLiteral(text: string): Literal {
  return new Literal(text, /^[+-]?\d+$/.test(text) ? "int64" : "float");
}

export function isNonFinite(text: string): boolean {
  return NON_FINITE.test(text);
}

function kindOfValue(value: PlainValue): GuessedKind {
  if (value instanceof Literal) return value.kind;
  return typeof value === "string" ? "string" : "bytes";
}

/** The narrowest kind that holds `values` and whatever `kind` does. */
export function widen(kind: GuessedKind | undefined, values: readonly PlainValue[]): GuessedKind | undefined {
  let rank = kind ? WIDENING.indexOf(kind) : -1;
  for (const value of values) rank = Math.max(rank, WIDENING.indexOf(kindOfValue(value)));
  return rank < 0 ? undefined : WIDENING[rank];
}

/** Names a value, briefly, for an error message. */
export function quote(value: PlainValue): string {
  if (value instanceof Uint8Array) return "a value in base64";
  const text = value instanceof Literal ? value.text : JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** The exact value of `12`, `12.0` or `1.2e1`. Undefined for a fraction, or for more than 64 bits. */
function parseInteger(text: string): bigint | undefined {
  if (SHORT_INTEGER.test(text)) return BigInt(text);
  const [, sign, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return 0n;
  const wholeDigits = digits.length - fraction.length + Number(exponent);
  if (wholeDigits < 1 || wholeDigits > INT64_DIGITS || /[1-9]/.test(digits.slice(wholeDigits))) return undefined;
  const integer = BigInt(sign + digits.slice(0, wholeDigits).padEnd(wholeDigits, "0"));
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

/** Undefined if the text is no number, or a finite one that is too large for 32 bits. */
function parseFloat32(text: string): number | undefined {
  if (isNonFinite(text)) {
    if (/nan/i.test(text)) return Number.NaN;
    return text.startsWith("-") ? -Infinity : Infinity;
  }
  const float = DECIMAL.test(text) ? Math.fround(Number(text)) : Number.NaN;
  return Number.isFinite(float) ? float : undefined;
}

function parseNumber(kind: Kind, value: Literal | string): bigint | number | undefined {
  const text = value instanceof Literal ? value.text : value;
  if (text === "true" || text === "false") return Number(text === "true");
  return kind === "float" ? parseFloat32(text) : parseInteger(text);
}

/** Gives a value its kind. A number becomes text as it was written, and text becomes the number that it spells. */
export function toInput(name: string, kind: Kind, value: PlainValue): ValueInput {
  if (kind === "bytes" || kind === "string") return value instanceof Literal ? value.text : value;
  const number = value instanceof Uint8Array ? undefined : parseNumber(kind, value);
  if (number !== undefined) return number;
  const expected = kind === "float" ? "a 32-bit float" : `an ${kind}`;
  throw badRow(`${labelOf(name)} has ${quote(value)}, which is not ${expected}; a spec can give it another kind`);
}
