// One feature of a file of rows: its kind, which is stated or comes from all of its values, and its encoding.
import { plural } from "../../text/words.js";
import type { DecodeError } from "../../wire/errors.js";
import { NO_TAG } from "../../wire/tags.js";
import { writeBytes, writeInt64, writeString } from "../../wire/write-scalars.js";
import type { Writer } from "../../wire/writer.js";
import { BYTES_LIST_TAG, FLOAT_LIST_TAG, INT64_LIST_TAG, VALUES_TAG } from "../example-bytes.js";
import { type Kind, labelOf, type Rule } from "../spec.js";
import { asLiteral, changesAsFloat, integerOf } from "./numbers.js";
import { badRow, Literal, type PlainCell, type PlainValue, quote } from "./values.js";

/** Words, for an error, how the caller states that these features have this kind. */
export type KindAdvice = (names: readonly string[], kind: Kind) => string;

/** A 32-bit float holds every whole number up to this. */
const LARGEST_EXACT_FLOAT = 2 ** 24;

export function isTextKind(kind: Kind | undefined): boolean {
  return kind === "string" || kind === "bytes";
}

function listTagOf(kind: Kind): number {
  if (kind === "float") return FLOAT_LIST_TAG;
  return kind === "int64" || kind === "int32" ? INT64_LIST_TAG : BYTES_LIST_TAG;
}

export class RowColumn {
  /** Undefined while the feature has had no value. Observing may change it, and writing never does. */
  kind: Kind | undefined;
  /** Whether an observed cell was a list. */
  hasList = false;
  /** Whether an observed value was a number. */
  hasNumber = false;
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
    this.hasNumber ||= value instanceof Literal;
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
    this.#hasLargeNumber ||= Math.abs(number.value) > LARGEST_EXACT_FLOAT;
    const mayChange = this.#hasLargeNumber || number.kind === "float";
    if (mayChange && !this.#changedAsFloat && changesAsFloat(number)) this.#changedAsFloat = number;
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
    const tag = listTagOf(kind);
    const list = w.open(tag);
    const packed = count > 0 && tag !== BYTES_LIST_TAG ? w.open(VALUES_TAG) : undefined;
    if (Array.isArray(cell)) for (const value of cell) this.#writeValue(w, tag, value);
    else this.#writeValue(w, tag, cell);
    if (packed !== undefined) w.close(packed);
    w.close(list);
  }

  #writeValue(w: Writer, listTag: number, value: PlainValue): void {
    if (listTag === FLOAT_LIST_TAG) this.#writeFloat(w, value);
    else if (listTag === INT64_LIST_TAG) this.#writeInteger(w, value);
    else if (value instanceof Literal) writeString(w, VALUES_TAG, value.text);
    else if (typeof value === "string") writeString(w, VALUES_TAG, value);
    else writeBytes(w, VALUES_TAG, value);
  }

  #writeFloat(w: Writer, value: PlainValue): void {
    const number = this.#numberIn(value);
    if (changesAsFloat(number)) this.#checkRounding(number);
    w.reserve(4);
    w.view.setFloat32(w.pos, number.value, true);
    w.pos += 4;
  }

  /** A stated kind accepts any rounding, short of an infinity. */
  #checkRounding(number: Literal): void {
    if (!Number.isFinite(Math.fround(number.value))) throw this.#misfit(number, "is not a 32-bit float", "string");
    if (this.statedKind) return;
    const { detail } = this.#misfit(number, "a 32-bit float would change", "string");
    throw badRow(`${detail}, or ${this.advise([this.name], "float")} to round it`);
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
