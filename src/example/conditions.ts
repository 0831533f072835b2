// Conditions on an Example's features, such as `label=dog` and `score>0.5`, as people write them.
import { fromBase64, toBase64 } from "../text/bytes.js";
import { floatText } from "../text/float.js";

export type Operator = "=" | "!=" | "<" | "<=" | ">" | ">=";

export interface Condition {
  /** As it was written. */
  readonly text: string;
  readonly feature: string;
  readonly operator: Operator;
  /** What a number is compared with, if the value is one. A whole number is a `bigint`, so that it is exact. */
  readonly number: number | bigint | undefined;
  /** What bytes are compared with. A bare number has no order among texts, where "10" comes before "9". */
  readonly bytes: Uint8Array | undefined;
}

/** A condition that cannot be read, or that does not suit the data. */
export class ConditionError extends Error {
  override readonly name = "ConditionError";

  constructor(
    message: string,
    /** If no record has the feature: its name, and the names that the first record has. */
    readonly unknown?: { readonly feature: string; readonly known: readonly string[] },
  ) {
    super(message);
  }
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'/.source;
const OPERATOR = /[<>!=]=|[<>=]/.source;
/** An `and` belongs to the value unless an operator follows it. */
const END = /\s*$|\s+and\s+(?=.*[<>=])/.source;
const CONDITION = `\\s*((${QUOTED}|.*?)\\s*(${OPERATOR})\\s*(${QUOTED}|.*?))(?:${END})`;
const BASE64 = /^\{"b64":\s*"(.*)"\}$/;
const WHOLE_NUMBER = /^([+-]?\d+)(\.0*)?$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
/** Plain rows store `true` and `false` as 1 and 0. */
const NAMED_NUMBERS: [RegExp, number][] = [
  [/^nan$/, NaN],
  [/^\+?inf(inity)?$/, Infinity],
  [/^-inf(inity)?$/, -Infinity],
  [/^true$/, 1],
  [/^false$/, 0],
];

function unquoted(word: string): string {
  if (!new RegExp(`^(?:${QUOTED})$`, "s").test(word)) return word;
  return word.startsWith("'") ? word.slice(1, -1) : JSON.parse(word);
}

function numberOf(word: string): number | bigint | undefined {
  const digits = WHOLE_NUMBER.exec(word)?.[1];
  if (digits !== undefined) return BigInt(digits);
  const lowerCase = word.toLowerCase();
  return DECIMAL.test(lowerCase) ? Number(word) : NAMED_NUMBERS.find(([name]) => name.test(lowerCase))?.[1];
}

function bytesOf(word: string): Uint8Array {
  const base64 = BASE64.exec(word)?.[1];
  return base64 === undefined ? new TextEncoder().encode(unquoted(word)) : fromBase64(base64);
}

function conditionOf([, text, name, sign, word]: RegExpExecArray): Condition {
  if (name === "") throw new ConditionError(`the condition ${text} names no feature`);
  if (/^[<>=]/.test(word)) {
    throw new ConditionError(`the condition ${text} has no known operator; use =, !=, <, <=, > or >=`);
  }
  const operator = (sign === "==" ? "=" : sign) as Operator;
  const ordersNumbers = /[<>]/.test(operator) && DECIMAL.test(word.toLowerCase());
  try {
    const bytes = ordersNumbers ? undefined : bytesOf(word);
    return { text, feature: unquoted(name), operator, number: numberOf(unquoted(word)), bytes };
  } catch {
    throw new ConditionError(`the condition ${text} has quoted text that is not valid JSON, or bad base64`);
  }
}

/**
 * Reads one condition, or several with `and` between them. A name or a value may be quoted, and bytes that are not
 * text are written as in a plain row: `mask={"b64":"/wA="}`.
 */
export function parseConditions(text: string): Condition[] {
  const conditions = Array.from(text.matchAll(new RegExp(CONDITION, "gisy")), conditionOf);
  if (conditions.length > 0) return conditions;
  throw new ConditionError(`expected a condition such as label=dog or score>0.5, got ${JSON.stringify(text)}`);
}

function wordOf(value: bigint | number | string | Uint8Array): string {
  if (typeof value === "string") return /^[\w./:-]+$/.test(value) ? value : JSON.stringify(value);
  if (value instanceof Uint8Array) return `{"b64":"${toBase64(value)}"}`;
  return typeof value === "number" && Math.fround(value) === value ? floatText(value) : `${value}`;
}

/** The text of the condition that a feature has this value. */
export function equalityText(feature: string, value: bigint | number | string | Uint8Array): string {
  return `${wordOf(feature)}=${wordOf(value)}`;
}
