// Tests encoded Examples against conditions, in place.
import { shortestFloat } from "../text/float.js";
import { windowOn } from "../wire/bytes.js";
import { Reader } from "../wire/reader.js";
import { type Condition, ConditionError, type Operator } from "./conditions.js";
import { FEATURE_LISTS_TAG, FEATURES_TAG, notAnExample, RECURSION_LIMIT } from "./example-bytes.js";
import { type ValueVisitor, visitFeature, visitSteps } from "./feature-values.js";
import { FeatureFinder } from "./find-features.js";
import { labelOf } from "./spec.js";

type PlainValue = bigint | number | Uint8Array;

/** `order` is negative if the feature's value is the smaller, and NaN if the two have no order. */
const TESTS: Record<Operator, (order: number) => boolean> = {
  "=": (order) => order === 0,
  "!=": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

/** Exact between a `number` and a `bigint`. One NaN equals another, so that NaNs can be found. */
function compareNumbers(a: number | bigint, b: number | bigint): number {
  if (a < b) return -1;
  if (a > b) return 1;
  return Number.isNaN(a) === Number.isNaN(b) ? 0 : NaN;
}

function compareBytes(bytes: Uint8Array, start: number, end: number, other: Uint8Array): number {
  const shared = Math.min(end - start, other.length);
  for (let i = 0; i < shared; i++) if (bytes[start + i] !== other[i]) return bytes[start + i] - other[i];
  return end - start - other.length;
}

/** Holds one condition against each value that it is shown. */
class ConditionTest implements ValueVisitor {
  /** Whether a value of the current record has passed. */
  isMet = false;
  hasFoundFeature = false;
  #hasFoundValue = false;
  #hasCompared = false;
  /** The condition's number, as a double and as the nearest float. */
  readonly #double: number;
  readonly #float: number;

  constructor(readonly condition: Condition) {
    this.#double = Number(condition.number);
    this.#float = Math.fround(this.#double);
  }

  /** `order` is undefined for a value that the condition cannot be compared with. */
  #judge(order: number | undefined): void {
    this.#hasFoundValue = true;
    if (order === undefined) return;
    this.#hasCompared = true;
    this.isMet ||= TESTS[this.condition.operator](order);
  }

  addInteger(value: number | bigint): void {
    this.addPlain(value);
  }

  /** A float compares as it prints. Only the float nearest to the number can print on its other side. */
  addFloat(value: number): void {
    const printed = value === this.#float ? shortestFloat(value) : value;
    this.#judge(this.condition.number === undefined ? undefined : compareNumbers(printed, this.#double));
  }

  addBytes(r: Reader, start: number): void {
    const { bytes } = this.condition;
    this.#judge(bytes && compareBytes(r.bytes, start, r.pos, bytes));
  }

  addPlain(value: PlainValue): void {
    const { number, bytes } = this.condition;
    if (typeof value === "object") this.#judge(bytes && compareBytes(value, 0, value.length, bytes));
    else this.#judge(number === undefined ? undefined : compareNumbers(value, number));
  }

  check(known: readonly string[]): void {
    const { text, feature, bytes } = this.condition;
    if (!this.hasFoundFeature) throw new ConditionError(`no record has a ${labelOf(feature)}`, { feature, known });
    if (this.#hasCompared || !this.#hasFoundValue) return;
    const fault = bytes
      ? `holds numbers, but the value in ${text} is not one`
      : `holds text, but ${text} compares numbers; put the value in quotes to compare it as text`;
    throw new ConditionError(`${labelOf(feature)} ${fault}`);
  }
}

/**
 * Keeps the Examples and SequenceExamples that meet every condition. A list meets one if any of its values does, in
 * any step. So a record that lacks the feature meets none, not even `!=`.
 */
export class ExampleFilter {
  readonly #tests: ConditionTest[];
  readonly #names: string[];
  readonly #features: FeatureFinder;
  readonly #featureLists: FeatureFinder;
  #namesInFirst: readonly string[] | undefined;

  constructor(conditions: readonly Condition[]) {
    this.#tests = conditions.map((condition) => new ConditionTest(condition));
    this.#names = [...new Set(conditions.map(({ feature }) => feature))];
    this.#features = new FeatureFinder(FEATURES_TAG, this.#names);
    this.#featureLists = new FeatureFinder(FEATURE_LISTS_TAG, this.#names);
  }

  /** A payload that cannot be read is a `DecodeError`, whose offset counts from the payload's start. */
  matches(payload: Uint8Array): boolean {
    try {
      this.#testAll(new Reader({ ...windowOn(payload), base: 0 }, 0, payload.length, RECURSION_LIMIT));
    } catch (error) {
      throw notAnExample(error);
    }
    return this.#tests.every(({ isMet }) => isMet);
  }

  #testAll(r: Reader): void {
    const { pos, end } = r;
    this.#namesInFirst ??= [...this.#features.namesIn(r, pos, end), ...this.#featureLists.namesIn(r, pos, end)];
    const features = this.#features.find(r, pos, end);
    const featureLists = this.#featureLists.find(r, pos, end);
    for (const test of this.#tests) {
      const place = this.#names.indexOf(test.condition.feature);
      const feature = features[place];
      const featureList = featureLists[place];
      test.isMet = false;
      if (feature || featureList) test.hasFoundFeature = true;
      if (feature) visitFeature(feature.openValue(r), test);
      if (featureList) visitSteps(featureList.openValue(r), (step) => visitFeature(step, test));
    }
  }

  /** `matches` for a row of a table, whose numbers are compared as they are. `valuesOf` is undefined for a gap. */
  matchesRow(names: readonly string[], valuesOf: (name: string) => Iterable<PlainValue> | undefined): boolean {
    this.#namesInFirst ??= names;
    for (const test of this.#tests) {
      const { feature } = test.condition;
      test.isMet = false;
      test.hasFoundFeature ||= names.includes(feature);
      for (const value of valuesOf(feature) ?? []) test.addPlain(value);
    }
    return this.#tests.every(({ isMet }) => isMet);
  }

  /** Call it after the last record. It throws a `ConditionError` for a condition that no record could have met. */
  finish(): void {
    if (this.#namesInFirst) for (const test of this.#tests) test.check(this.#namesInFirst);
  }
}
