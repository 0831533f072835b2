import { utf8Text } from "../../text/bytes.js";
import type { Window } from "../../wire/bytes.js";
import { ByteKeys } from "../byte-keys.js";
import type { ValueCount } from "./types.js";

const MOST_DISTINCT_VALUES = 100;
const LONGEST_COUNTED_VALUE = 128;

/** Counts each distinct value of a feature. Adding returns false once they are too many or too long to count. */
export class ValueCounts {
  readonly #all: ValueCount[] = [];
  readonly #numbers = new Map<number | bigint, ValueCount>();
  readonly #bytes = new ByteKeys<ValueCount>();

  addNumber(value: number | bigint): boolean {
    let counted = this.#numbers.get(value);
    if (counted === undefined) {
      counted = this.#start(value);
      this.#numbers.set(value, counted);
    }
    counted.count++;
    return this.#all.length <= MOST_DISTINCT_VALUES;
  }

  addBytes({ bytes, view }: Window, start: number, end: number): boolean {
    if (end - start > LONGEST_COUNTED_VALUE) return false;
    let counted = this.#bytes.get(view, start, end);
    if (counted === undefined) {
      const value = bytes.slice(start, end);
      counted = this.#start(utf8Text(value) ?? value);
      this.#bytes.add(value, counted);
    }
    counted.count++;
    return this.#all.length <= MOST_DISTINCT_VALUES;
  }

  #start(value: ValueCount["value"]): ValueCount {
    const counted = { value, count: 0 };
    this.#all.push(counted);
    return counted;
  }

  /** Values that are equally common stay in the order in which they first came. */
  commonest(areIntegers: boolean): ValueCount[] {
    return this.#all
      .map(({ value, count }) => ({ value: areIntegers && typeof value === "number" ? BigInt(value) : value, count }))
      .sort((a, b) => b.count - a.count);
  }
}
