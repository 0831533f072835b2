// What a caller says of an Example's features, and the checks that rows and columns share.
import type { Feature } from "../gen/tensorflow/core/example/feature_mini.js";
import { isRecord } from "../message/codec.js";
import { plural } from "../text/words.js";
import { classTag, copyBytes, isBytes } from "../wire/bytes.js";
import { DecodeError, describe, NO_OFFSET, refuse } from "../wire/errors.js";
import { checkFloat, checkInt64, checkWellFormed } from "../wire/write-scalars.js";

/**
 * The JavaScript type of each kind's values. `string` is a bytes feature that holds UTF-8, and `int32` is an int64
 * feature whose values fit in 32 bits. Later releases may add kinds.
 */
export interface KindValues {
  int64: bigint;
  int32: number;
  float: number;
  bytes: Uint8Array;
  string: string;
}

/** One value for a feature. */
export type ValueInput = number | bigint | boolean | string | Uint8Array;

/** One value or a list. A `Uint8Array` is one bytes value; any other typed array is a list. */
export type FeatureInput = ValueInput | ArrayLike<ValueInput>;

/** Describes one feature. */
export interface FeatureSpec {
  readonly kind: keyof KindValues;
  /** How many values each row has, or `variable`. Left out, there is one value, and a row has it bare. */
  readonly length?: number | "variable" | undefined;
  /** Stands in for a missing feature, which is otherwise an error unless its length is `variable`. */
  readonly default?: FeatureInput | undefined;
}

/** Features by name. */
export type Spec = Readonly<Record<string, FeatureSpec>>;

export type Kind = keyof KindValues;
export type Values = KindValues[Kind][];

/** A checked `FeatureSpec`. */
export interface Rule {
  readonly name: string;
  readonly kind: Kind;
  /** Undefined for any number of values. */
  readonly count: number | undefined;
  readonly isScalar: boolean;
  /** What a missing feature reads as, if it may be missing. */
  readonly fallback: Feature | undefined;
}

/** A checked spec, by feature name. */
export type Rules = ReadonlyMap<string, Rule>;

const LIST_CASES = {
  int64: "int64List",
  int32: "int64List",
  float: "floatList",
  bytes: "bytesList",
  string: "bytesList",
} as const;

const encoder = /*@__PURE__*/ new TextEncoder();
const decoder = /*@__PURE__*/ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function labelOf(name: string): string {
  return `feature ${JSON.stringify(name)}`;
}

/** A list or a promise that was not awaited would pass for an object with other keys, or with none. */
export function isPlainObject(value: unknown): boolean {
  return isRecord(value) && classTag(value) !== "Promise";
}

export function listOf(input: FeatureInput): ValueInput[] {
  const isList = Array.isArray(input) || (ArrayBuffer.isView(input) && !isBytes(input) && "length" in input);
  return isList ? Array.from(input as ArrayLike<ValueInput>) : [input as ValueInput];
}

function toBytes(value: ValueInput): Uint8Array {
  if (isBytes(value)) return value;
  if (typeof value !== "string") throw new TypeError(`expected a string or a Uint8Array, got ${describe(value)}`);
  checkWellFormed(value);
  return encoder.encode(value);
}

function toInt64(value: ValueInput): bigint {
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    const fault = Number.isInteger(value) ? "a safe integer; give it as a bigint" : "an integer";
    throw new RangeError(`${value} is not ${fault}`);
  }
  return checkInt64(typeof value === "boolean" ? BigInt(value) : (value as bigint));
}

function fitsInt32(value: bigint): boolean {
  return BigInt.asIntN(32, value) === value;
}

function toInt32(value: ValueInput): bigint {
  const integer = toInt64(value);
  if (!fitsInt32(integer)) throw new RangeError(`${integer} does not fit in an int32`);
  return integer;
}

function toKind(kind: Kind | undefined, values: ValueInput[]): Feature["kind"] {
  if (kind === undefined) return { case: undefined };
  if (kind === "int64" || kind === "int32") {
    const value = values.map(kind === "int64" ? toInt64 : toInt32);
    return { case: "int64List", value: { $typeName: "tensorflow.Int64List", value } };
  }
  if (kind !== "float")
    return { case: "bytesList", value: { $typeName: "tensorflow.BytesList", value: values.map(toBytes) } };
  return {
    case: "floatList",
    value: { $typeName: "tensorflow.FloatList", value: (values as number[]).map(checkFloat) },
  };
}

/** Refuses values that the kind cannot hold, or too few or too many of them. */
export function toFeature(
  name: string,
  kind: Kind | undefined,
  count: number | undefined,
  values: ValueInput[],
): Feature {
  try {
    const list = toKind(kind, values);
    if (count !== undefined && values.length !== count)
      throw new RangeError(`expected ${plural(count, "value")}, got ${values.length}`);
    return { $typeName: "tensorflow.Feature", kind: list };
  } catch (error) {
    const ErrorClass = error instanceof RangeError ? RangeError : TypeError;
    throw new ErrorClass(`${labelOf(name)}: ${(error as Error).message}`, { cause: error });
  }
}

function ruleOf(name: string, spec: FeatureSpec): Rule {
  if (typeof spec !== "object" || spec === null) {
    throw new TypeError(
      `${labelOf(name)}: its spec must be an object such as { kind: "float" }, got ${describe(spec)}`,
    );
  }
  const { kind, length } = spec;
  if (!Object.hasOwn(LIST_CASES, kind)) {
    throw new TypeError(
      `${labelOf(name)}: kind must be "int64", "int32", "float", "bytes" or "string", got ${describe(kind)}`,
    );
  }
  const stray = Object.keys(spec).find((key) => !["kind", "length", "default"].includes(key));
  if (stray) throw new TypeError(`${labelOf(name)}: a spec has kind, length and default, but no ${stray}`);
  const count = length === "variable" ? undefined : (length ?? 1);
  if (count !== undefined && !(Number.isInteger(count) && count >= 0)) {
    throw new TypeError(`${labelOf(name)}: length must be a whole number or "variable", got ${describe(length)}`);
  }
  const given = spec.default ?? (count === undefined ? [] : undefined);
  const fallback = given === undefined ? undefined : toFeature(name, kind, count, listOf(given));
  return { name, kind, count, isScalar: length === undefined, fallback };
}

/** A spec's rules, and a copy of what it said when they were made. */
interface CheckedSpec {
  readonly rules: Rules;
  readonly features: (FeatureSpec & { name: string; defaults: ValueInput[] | undefined })[];
}

const checkedSpecs = /*@__PURE__*/ new WeakMap<Spec, CheckedSpec>();

/** A caller may edit a spec between two rows. Comparing it costs far less than checking it again. */
function isUnchanged(spec: Spec, { features }: CheckedSpec): boolean {
  const names = Object.keys(spec);
  if (names.length !== features.length) return false;
  return features.every(({ name, kind, length, default: fallback, defaults }, i) => {
    const now = spec[name];
    if (names[i] !== name || now?.kind !== kind || now.length !== length) return false;
    if (!Object.is(now.default, fallback)) return false;
    if (!defaults) return true;
    const values = listOf(fallback as FeatureInput);
    return values.length === defaults.length && values.every((value, at) => Object.is(value, defaults[at]));
  });
}

export function rulesOf(spec: Spec): Rules {
  if (!isPlainObject(spec)) refuse('a spec such as { label: { kind: "int64" } }', spec);
  const checked = checkedSpecs.get(spec);
  if (checked && isUnchanged(spec, checked)) return checked.rules;
  const rules = new Map(Object.keys(spec).map((name) => [name, ruleOf(name, spec[name])]));
  const features = Object.entries(spec).map(([name, { kind, length, default: fallback }]) => {
    return {
      name,
      kind,
      length,
      default: fallback,
      defaults: typeof fallback === "object" ? listOf(fallback) : undefined,
    };
  });
  checkedSpecs.set(spec, { rules, features });
  return rules;
}

export function mismatch(name: string, fault: string): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, `${labelOf(name)} ${fault}`);
}

function narrow(name: string, value: bigint): number {
  if (!fitsInt32(value))
    throw mismatch(name, `has the value ${value}, which does not fit in an int32; read it as int64`);
  return Number(value);
}

/** A feature's values, copied. A feature with no kind counts as missing, as it does in TensorFlow. */
export function valuesOf({ name, kind, count, fallback }: Rule, feature: Feature | undefined): Values {
  const list = (feature?.kind.case ? feature : fallback)?.kind;
  if (!list?.case) throw mismatch(name, "is missing, and has no default");
  if (list.case !== LIST_CASES[kind]) throw mismatch(name, `is ${list.case.replace("List", "")}, not ${kind}`);
  const values = list.value.value;
  if (count !== undefined && values.length !== count) {
    throw mismatch(
      name,
      `has ${plural(values.length, "value")}, not ${count}; a spec's length can be a number or "variable"`,
    );
  }
  if (kind === "int32") return (values as bigint[]).map((value) => narrow(name, value));
  if (list.case !== "bytesList") return [...values];
  if (kind === "bytes") return list.value.value.map((bytes) => copyBytes(bytes));
  try {
    return list.value.value.map((bytes) => decoder.decode(bytes));
  } catch {
    throw mismatch(name, "is not UTF-8 text; read it as bytes");
  }
}
