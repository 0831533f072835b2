// One feature of a file of rows: its kind, which is stated or comes from all of its values, and its encoding.
import { plural } from "../../text/words.js";
import type { DecodeError } from "../../wire/errors.js";
import { NO_TAG } from "../../wire/tags.js";
import { writeBytes, writeInt64, writeString } from "../../wire/write-scalars.js";
import type { Writer } from "../../wire/writer.js";
import { BYTES_LIST_TAG, FLOAT_LIST_TAG, INT64_LIST_TAG, VALUES_TAG } from "../example-bytes.js";
import { type Kind, labelOf, type Rule } from "../spec.js";
import { asLiteral, changesAsFloat, doubleOf, integerOf } from "./numbers.js";
import { badRow, Literal, type PlainCell, type PlainValue, quote } from "./values.js";

/** Words, for an error, how the caller states that these features have this kind. */
export type KindAdvice = (names: readonly string[], kind: Kind) => string;

/** A 32-bit float holds every whole number up to this. */
const LARGEST_EXACT_FLOAT = 2 ** 24;
/** A shorter integer is below that. */
const LARGE_INTEGER_LENGTH = 8;

const LIST_TAGS: Record<Kind, number> = {
  int64: INT64_LIST_TAG,
  int32: INT64_LIST_TAG,
  float: FLOAT_LIST_TAG,
  bytes: BYTES_LIST_TAG,
  string: BYTES_LIST_TAG,
};

export function isTextKind(kind: Kind | undefined): boolean {
  return kind === "string" || kind === "bytes";
}

export class RowColumn {
  /** The name in UTF-8. */
  readonly key: Uint8Array;
  /** Undefined while the feature has had no value. Observing may change it, and writing never does. */
  kind: Kind | undefined;
  /** Whether an observed cell was a list. */
  hasList = false;
  #hasPoint = false;
  #hasFraction = false;
  #hasLargeNumber = false;
  #changedAsFloat: Literal | undefined;

  constructor(
    readonly name: string,
    readonly statedKind: Kind | undefined,
    /** What a spec says of it. */
    readonly rule: Rule | undefined,
    private readonly advise: KindAdvice,
  ) {
    this.key = new TextEncoder().encode(name);
    this.kind = statedKind;
  }

  /** An observed number that the kind which was chosen would change. */
  get changedNumber(): Literal | undefined {
    return this.kind === "float" ? this.#changedAsFloat : undefined;
  }

  observe(cell: PlainCell): void {
    if (!Array.isArray(cell)) this.#observeValue(cell);
    else {
      this.hasList = true;
      for (const value of cell) this.#observeValue(value);
    }
  }

  #observeValue(value: PlainValue): void {
    if (this.statedKind || this.kind === "bytes") return;
    if (!(value instanceof Literal)) this.kind = typeof value === "string" ? "string" : "bytes";
    else if (this.kind !== "string") this.#observeNumber(value);
  }

  /** Whole numbers with a point are floats, unless one is so large that a float could lose its digits. */
  #observeNumber(number: Literal): void {
    if (number.kind === "float") {
      this.#hasPoint = true;
      this.#hasFraction ||= integerOf(number) === undefined;
    }
    const isSmallInteger = number.kind !== "float" && number.text.length < LARGE_INTEGER_LENGTH;
    if (!isSmallInteger && !this.#changedAsFloat) {
      const double = doubleOf(number);
      this.#hasLargeNumber ||= Math.abs(double) > LARGEST_EXACT_FLOAT;
      if (changesAsFloat(number, double)) this.#changedAsFloat = number;
    }
    this.kind = this.#hasFraction || (this.#hasPoint && !this.#hasLargeNumber) ? "float" : "int64";
  }

  /** Writes the fields of a `Feature`. A value that the kind cannot hold is a `DecodeError` that names the feature. */
  write(w: Writer, cell: PlainCell): void {
    if (this.kind === undefined) this.observe(cell);
    const { kind, rule } = this;
    const count = Array.isArray(cell) ? cell.length : 1;
    if (rule?.count !== undefined && count !== rule.count) {
      throw badRow(`${labelOf(this.name)}: expected ${plural(rule.count, "value")}, got ${count}`);
    }
    if (kind === undefined) return;
    const list = w.open(LIST_TAGS[kind]);
    const packed = count > 0 && !isTextKind(kind) ? w.open(VALUES_TAG) : undefined;
    if (Array.isArray(cell)) for (const value of cell) this.#writeValue(w, value);
    else this.#writeValue(w, cell);
    if (packed !== undefined) w.close(packed);
    w.close(list);
  }

  #writeValue(w: Writer, value: PlainValue): void {
    if (this.kind === "float") this.#writeFloat(w, value);
    else if (!isTextKind(this.kind)) this.#writeInteger(w, value);
    else if (value instanceof Literal) writeString(w, VALUES_TAG, value.text);
    else if (typeof value === "string") writeString(w, VALUES_TAG, value);
    else writeBytes(w, VALUES_TAG, value);
  }

  #writeFloat(w: Writer, value: PlainValue): void {
    const number = this.#numberIn(value);
    const double = doubleOf(number);
    const mayChange = !this.statedKind || !Number.isFinite(Math.fround(double));
    if (mayChange && changesAsFloat(number, double)) {
      if (!Number.isFinite(Math.fround(double))) throw this.#misfit(value, "is not a 32-bit float", "string");
      const rounding = `${this.advise([this.name], "float")} to round it`;
      throw badRow(`${this.#misfit(value, "a 32-bit float would change", "string").detail}, or ${rounding}`);
    }
    w.reserve(4);
    w.view.setFloat32(w.pos, double, true);
    w.pos += 4;
  }

  #writeInteger(w: Writer, value: PlainValue): void {
    const number = this.#numberIn(value);
    const integer = integerOf(number);
    if (integer === undefined) {
      throw this.#misfit(value, `is not an ${this.kind}`, number.kind === "float" ? "float" : "string");
    }
    if (this.kind === "int32" && integer !== (Number(integer) | 0)) {
      throw this.#misfit(value, "does not fit in an int32", "int64");
    }
    if (typeof integer === "bigint") writeInt64(w, NO_TAG, integer);
    else {
      w.tag(NO_TAG);
      w.varint(integer | 0, Math.floor(integer / 2 ** 32) | 0);
    }
  }

  /** Text becomes the number that it spells only where that kind was stated. */
  #numberIn(value: PlainValue): Literal {
    if (value instanceof Literal) return value;
    const number = this.statedKind && asLiteral(value);
    if (number) return number;
    throw this.#misfit(value, "is not a number", typeof value === "string" ? "string" : "bytes");
  }

  #misfit(value: PlainValue, fault: string, remedy: Kind): DecodeError {
    return badRow(
      `${labelOf(this.name)} has ${quote(value)}, which ${fault}; give ${this.advise([this.name], remedy)}`,
    );
  }
}
