// Examples to and from plain objects.
import type { Example, SequenceExample } from "../gen/tensorflow/core/example/example_mini.js";
import type { Feature, FeatureList } from "../gen/tensorflow/core/example/feature_mini.js";
import { checkMessage } from "../message/codec.js";
import { checkUnstatedFloat } from "../text/unstated-float.js";
import { copyBytes, isBytes } from "../wire/bytes.js";
import { describe, refuse } from "../wire/errors.js";
import {
  type FeatureInput,
  type FeatureSpec,
  isPlainObject,
  type Kind,
  type KindValues,
  labelOf,
  listOf,
  mismatch,
  type Rule,
  rulesOf,
  type Spec,
  toFeature,
  type ValueInput,
  valuesOf,
} from "./spec.js";

/** A feature read with no spec: always a list. */
export type FeatureValues = bigint[] | number[] | Uint8Array[];

/** A feature read by its spec: a list if the spec has a `length`, and otherwise one value. */
export type FeatureValue<Of extends FeatureSpec> = Of extends { length: number | "variable" }
  ? KindValues[Of["kind"]][]
  : KindValues[Of["kind"]];

/** An Example as a plain object. */
export type Row<Of extends Spec | undefined = undefined> = Of extends Spec
  ? { -readonly [Name in keyof Of]: FeatureValue<Of[Name]> }
  : Record<string, FeatureValues>;

/** A plain object to make an Example of. A null or undefined feature is left out. */
export type RowInput = Readonly<Record<string, FeatureInput | null | undefined>>;

/** Describes a SequenceExample. Each spec in `featureLists` describes one step. */
export interface SequenceSpec {
  readonly context?: Spec | undefined;
  readonly featureLists?: Spec | undefined;
}

/** A SequenceExample as a plain object. Each of `featureLists` has an item for each step. */
export interface SequenceRow<Context extends Spec | undefined = undefined, Lists extends Spec | undefined = undefined> {
  context: Row<Context>;
  featureLists: { [Name in keyof Row<Lists>]: Row<Lists>[Name][] };
}

/** A plain object to make a SequenceExample of. */
export interface SequenceRowInput {
  readonly context?: RowInput | undefined;
  readonly featureLists?: Readonly<Record<string, readonly FeatureInput[] | null | undefined>> | undefined;
}

/** An object of any type whose properties are all `Value`s. Unlike a `Record`, it admits an interface. */
export type ObjectHolding<Of, Value> = object & { readonly [Name in keyof Of]: Value | null | undefined } & {
  readonly [Symbol.iterator]?: never;
};

function own<Value>(object: Readonly<Record<string, Value>>, name: string): Value | undefined {
  return Object.hasOwn(object, name) ? object[name] : undefined;
}

/** Features that stand outside both sections would otherwise be passed over in silence. */
function checkSections(what: "row" | "spec", sections: object): void {
  if (!isPlainObject(sections)) refuse(`a sequence ${what}, which is { context, featureLists }`, sections);
  const stray = Object.keys(sections).find((key) => key !== "context" && key !== "featureLists");
  if (stray) throw new TypeError(`a sequence ${what} has context and featureLists, but no ${stray}`);
}

function plainValues({ kind }: Feature): FeatureValues {
  return kind.case === "bytesList"
    ? kind.value.value.map((bytes) => copyBytes(bytes))
    : (kind.value?.value.slice() ?? []);
}

function ruledValue(rule: Rule, feature: Feature | undefined): unknown {
  const values = valuesOf(rule, feature);
  return rule.isScalar ? values[0] : values;
}

// `Object.fromEntries` is used throughout because it makes `__proto__` an ordinary key.
function toRow(features: Record<string, Feature>, spec: Spec | undefined): object {
  if (!spec) return Object.fromEntries(Object.keys(features).map((name) => [name, plainValues(features[name])]));
  return Object.fromEntries(
    Array.from(rulesOf(spec).values(), (rule) => [rule.name, ruledValue(rule, own(features, rule.name))]),
  );
}

function toSteps(lists: Record<string, FeatureList>, spec: Spec | undefined): object {
  if (!spec) return Object.fromEntries(Object.keys(lists).map((name) => [name, lists[name].feature.map(plainValues)]));
  return Object.fromEntries(
    Array.from(rulesOf(spec).values(), (rule) => {
      const steps = own(lists, rule.name)?.feature;
      if (!steps && !rule.fallback) throw mismatch(rule.name, "is missing, and has no default");
      return [rule.name, steps?.map((step) => ruledValue(rule, step)) ?? []];
    }),
  );
}

/**
 * Makes a plain object of an Example. With no spec, it has every feature, as a list of `bigint`, `number`
 * or `Uint8Array`. With one, it has the spec's features, and a mismatch is a `DecodeError`.
 */
export function fromExample<const Of extends Spec | undefined = undefined>(example: Example, spec?: Of): Row<Of> {
  checkMessage({ typeName: "tensorflow.Example" }, example);
  return toRow(example.features?.feature ?? {}, spec) as Row<Of>;
}

/** `fromExample` for a SequenceExample. A missing feature list has no steps if its spec lets it be missing. */
export function fromSequenceExample<
  const Context extends Spec | undefined = undefined,
  const Lists extends Spec | undefined = undefined,
>(
  example: SequenceExample,
  spec?: { readonly context?: Context; readonly featureLists?: Lists },
): SequenceRow<Context, Lists> {
  checkMessage({ typeName: "tensorflow.SequenceExample" }, example);
  if (spec) checkSections("spec", spec);
  return {
    context: toRow(example.context?.feature ?? {}, spec?.context),
    featureLists: toSteps(example.featureLists?.featureList ?? {}, spec?.featureLists),
  } as SequenceRow<Context, Lists>;
}

function kindOfValue(name: string, value: ValueInput): Kind {
  if (typeof value === "number") return "float";
  if (typeof value === "bigint" || typeof value === "boolean") return "int64";
  if (typeof value === "string" || isBytes(value)) return "bytes";
  if (Array.isArray(value)) throw new TypeError(`${labelOf(name)} has a list in a list; an Example's lists are flat`);
  throw new TypeError(
    `${labelOf(name)}: expected numbers, bigints, booleans, strings or bytes, got ${describe(value)}`,
  );
}

const STATE_A_KIND = 'give a bigint to keep it, or a spec with the kind "int64" or "float"';

/** Refuses whole numbers that would change only because nothing says what they are. */
function checkUnstated(name: string, inputs: readonly FeatureInput[]): void {
  try {
    for (const input of inputs) for (const value of listOf(input)) checkUnstatedFloat(value, STATE_A_KIND);
  } catch (cause) {
    throw new RangeError(`${labelOf(name)}: ${(cause as Error).message}`, { cause });
  }
}

/** The kind that the JavaScript types give. An empty plain list has none. */
function kindOf(name: string, inputs: readonly FeatureInput[]): Kind | undefined {
  const kinds = new Set<Kind>();
  for (const input of inputs) {
    if (ArrayBuffer.isView(input) && !isBytes(input))
      kinds.add((input as object).constructor.name.startsWith("Float") ? "float" : "int64");
    else for (const value of listOf(input)) kinds.add(kindOfValue(name, value));
  }
  if (kinds.size > 1)
    throw new TypeError(`${labelOf(name)} mixes ${[...kinds].join(" and ")} values; give a spec to choose`);
  if (kinds.has("float")) checkUnstated(name, inputs);
  return [...kinds][0];
}

/** Converts each feature that is given, after checking that those a spec demands are. */
function convertAll<Given, Made>(
  row: Readonly<Record<string, Given | null | undefined>>,
  spec: Spec | undefined,
  convert: (name: string, given: Given, rule: Rule | undefined) => Made,
): Record<string, Made> {
  if (!isPlainObject(row)) refuse("a plain object", row);
  const rules = spec ? rulesOf(spec) : undefined;
  for (const { name, fallback } of rules?.values() ?? []) {
    if ((own(row, name) ?? fallback) === undefined)
      throw new TypeError(`${labelOf(name)} is missing, and has no default`);
  }
  const given = Object.entries(row).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, convert(name, value as Given, rules?.get(name))]));
}

function toFeatures(row: RowInput, spec: Spec | undefined): Example["features"] {
  const feature = convertAll<FeatureInput, Feature>(row, spec, (name, input, rule) =>
    toFeature(name, rule?.kind ?? kindOf(name, [input]), rule?.count, listOf(input)),
  );
  return { $typeName: "tensorflow.Features", feature };
}

/**
 * Makes an Example of a plain object. A feature that the spec does not name takes its kind from its JavaScript
 * type, never from its value: `number` is float; `bigint`, `boolean` and integer typed arrays are int64;
 * `string` and `Uint8Array` are bytes. A whole `number` that a float would change is then a `RangeError`.
 * Bytes are kept, not copied.
 */
export function toExample<Of extends ObjectHolding<Of, FeatureInput>>(row: Of, spec?: Spec): Example;
export function toExample(row: RowInput, spec?: Spec): Example;
export function toExample(row: RowInput, spec?: Spec): Example {
  return { $typeName: "tensorflow.Example", features: toFeatures(row, spec) };
}

/** `toExample` for a SequenceExample. */
export function toSequenceExample<
  Context extends ObjectHolding<Context, FeatureInput>,
  Lists extends ObjectHolding<Lists, readonly FeatureInput[]>,
>(
  row: { readonly context?: Context | undefined; readonly featureLists?: Lists | undefined },
  spec?: SequenceSpec,
): SequenceExample;
export function toSequenceExample(row: SequenceRowInput, spec?: SequenceSpec): SequenceExample;
export function toSequenceExample(row: SequenceRowInput, spec?: SequenceSpec): SequenceExample {
  checkSections("row", row);
  if (spec) checkSections("spec", spec);
  const featureList = convertAll<readonly FeatureInput[], FeatureList>(
    row.featureLists ?? {},
    spec?.featureLists,
    (name, steps, rule) => {
      if (!Array.isArray(steps))
        throw new TypeError(`${labelOf(name)}: expected an array of steps, got ${describe(steps)}`);
      const kind = rule?.kind ?? kindOf(name, steps);
      return {
        $typeName: "tensorflow.FeatureList",
        feature: steps.map((step) => toFeature(name, kind, rule?.count, listOf(step))),
      };
    },
  );
  return {
    $typeName: "tensorflow.SequenceExample",
    context: toFeatures(row.context ?? {}, spec?.context),
    featureLists: { $typeName: "tensorflow.FeatureLists", featureList },
  };
}
