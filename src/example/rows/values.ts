// The values of a row on its way between text and an Example. JSON and CSV both come to these, and from them.
import { DecodeError, NO_OFFSET } from "../../wire/errors.js";

/** A number or a boolean as it was written. It keeps every digit, and can still become text. */
export class Literal {
  constructor(
    readonly text: string,
    /** What it looks like. A float has a point or an exponent, or is not finite. */
    readonly kind: "int64" | "float" | "boolean",
    /** The nearest double. */
    readonly value: number,
  ) {}

  /** Its text, with a boolean as the integer that an Example holds. */
  get digits(): string {
    return this.kind === "boolean" ? `${this.value}` : this.text;
  }
}

export type PlainValue = Literal | string | Uint8Array;

/** A bare value, or a list. */
export type PlainCell = PlainValue | PlainValue[];

/** A row's features, or a SequenceExample's context and feature lists. */
export interface PlainRow {
  readonly names: readonly string[];
  /** One for each name. A missing feature is undefined. */
  readonly cells: readonly (PlainCell | undefined)[];
  /** The steps of each. Only a SequenceExample has this. */
  readonly featureLists?: ReadonlyMap<string, PlainCell[]> | undefined;
}

const LONGEST_QUOTE = 40;

export function badRow(detail: string, cause?: unknown): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, detail, { cause });
}

export function valuesIn(cell: PlainCell): PlainValue[] {
  return Array.isArray(cell) ? cell : [cell];
}

/** Names a value, briefly, for an error message. */
export function quote(value: PlainValue): string {
  if (value instanceof Uint8Array) return "a value in base64";
  const text = value instanceof Literal ? value.text : JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}
