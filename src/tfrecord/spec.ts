// What a caller says of an Example's features, and the checks that rows and columns share.
import type { Feature } from "../gen/tensorflow/core/example/feature_mini.js";
import { copyBytes, isBytes } from "../wire/bytes.js";
import { DecodeError, describe, NO_OFFSET } from "../wire/errors.js";
import { checkFloat, checkInt64, checkWellFormed } from "../wire/write-scalars.js";

/** The JavaScript type of each kind's values. `string` is a bytes feature that holds UTF-8. */
export interface KindValues {
  int64: bigint;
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

const LIST_CASES = { int64: "int64List", float: "floatList", bytes: "bytesList", string: "bytesList" } as const;

const encoder = /*@__PURE__*/ new TextEncoder();
const decoder = /*@__PURE__*/ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function labelOf(name: string): string {
  return `feature ${JSON.stringify(name)}`;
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
    throw new RangeError(`${value} is not a safe integer; give a large one as a bigint`);
  }
  return checkInt64(typeof value === "boolean" ? BigInt(value) : (value as bigint));
}

function toKind(kind: Kind | undefined, values: ValueInput[]): Feature["kind"] {
  if (kind === undefined) return { case: undefined };
  if (kind === "int64")
    return { case: "int64List", value: { $typeName: "tensorflow.Int64List", value: values.map(toInt64) } };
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
    if (count !== undefined && values.length !== count)
      throw new RangeError(`expected ${count} values, got ${values.length}`);
    return { $typeName: "tensorflow.Feature", kind: toKind(kind, values) };
  } catch (error) {
    throw new (error instanceof RangeError ? RangeError : TypeError)(`${labelOf(name)}: ${(error as Error).message}`);
  }
}

function ruleOf(name: string, spec: FeatureSpec): Rule {
  const { kind, length } = spec ?? {};
  if (!Object.hasOwn(LIST_CASES, kind)) {
    throw new TypeError(`${labelOf(name)}: kind must be "int64", "float", "bytes" or "string", got ${describe(kind)}`);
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

export function rulesOf(spec: Spec): Rule[] {
  if (typeof spec !== "object" || spec === null)
    throw new TypeError(`expected a spec of features, got ${describe(spec)}`);
  return Object.keys(spec).map((name) => ruleOf(name, spec[name]));
}

export function mismatch(name: string, fault: string): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, `${labelOf(name)} ${fault}`);
}

/** A feature's values, copied. A feature with no kind counts as missing, as it does in TensorFlow. */
export function valuesOf({ name, kind, count, fallback }: Rule, feature: Feature | undefined): Values {
  const list = (feature?.kind.case ? feature : fallback)?.kind;
  if (!list?.case) throw mismatch(name, "is missing, and has no default");
  if (list.case !== LIST_CASES[kind]) throw mismatch(name, `is ${list.case.replace("List", "")}, not ${kind}`);
  const values = list.value.value;
  if (count !== undefined && values.length !== count) throw mismatch(name, `has ${values.length} values, not ${count}`);
  if (list.case !== "bytesList") return [...values];
  if (kind === "bytes") return list.value.value.map((bytes) => copyBytes(bytes));
  try {
    return list.value.value.map((bytes) => decoder.decode(bytes));
  } catch {
    throw mismatch(name, "is not UTF-8 text; read it as bytes");
  }
}
