// A spec for rows of either sort, and the JSON file that holds one.
import type { SequenceSpec } from "../examples.js";
import { type FeatureSpec, type Kind, labelOf, type Rules, rulesOf, type Spec, type ValueInput } from "../spec.js";
import { asLiteral, integerOf } from "./numbers.js";
import { isJsonObject, parseExactJson, readCell } from "./read-json.js";
import { isTextKind } from "./row-column.js";
import { Literal, type PlainValue, quote, valuesIn } from "./values.js";

export type RowSpec = Spec | SequenceSpec;

export interface RowRules {
  readonly isSequence: boolean;
  /** For an Example's features, or a SequenceExample's context. */
  readonly features: Rules;
  readonly featureLists: Rules;
}

const NO_SPEC: Spec = {};

/** An Example may have a feature named `context`, but then the `kind` below that name is a string. */
export function isSequenceSpec(spec: object): spec is SequenceSpec {
  const isSection = ([key, section]: [string, FeatureSpec | undefined]): boolean =>
    (key === "context" || key === "featureLists") && typeof section?.kind !== "string";
  return Object.keys(spec).length > 0 && Object.entries(spec).every(isSection);
}

export function rowRulesOf(spec: RowSpec = NO_SPEC): RowRules {
  if (spec && isSequenceSpec(spec)) {
    const { context = NO_SPEC, featureLists = NO_SPEC } = spec;
    return { isSequence: true, features: rulesOf(context), featureLists: rulesOf(featureLists) };
  }
  return { isSequence: false, features: rulesOf(spec as Spec), featureLists: rulesOf(NO_SPEC) };
}

function defaultOf(name: string, kind: Kind, value: PlainValue): ValueInput {
  if (isTextKind(kind)) return value instanceof Literal ? value.text : value;
  const literal = asLiteral(value);
  const number = literal && (kind === "float" ? literal.value : integerOf(literal));
  if (number !== undefined) return number;
  throw new TypeError(`${labelOf(name)}: its default ${quote(value)} is not of the kind ${kind}`);
}

function readFeatureSpec(name: string, json: unknown): FeatureSpec {
  if (!isJsonObject(json)) throw new TypeError(`${labelOf(name)}: its spec must be an object such as {"kind":"float"}`);
  const spec = { ...json };
  if (spec.length instanceof Literal) spec.length = spec.length.value;
  if (spec.default !== undefined && spec.default !== null) {
    // A default can be read only once the kind is known to be one.
    rulesOf({ [name]: { kind: spec.kind as Kind } });
    spec.default = valuesIn(readCell(name, spec.default)).map((value) => defaultOf(name, spec.kind as Kind, value));
  }
  return spec as unknown as FeatureSpec;
}

function readSpec(json: unknown): Spec {
  if (!isJsonObject(json)) throw new TypeError('a spec must be a JSON object such as {"label":{"kind":"int64"}}');
  return Object.fromEntries(Object.entries(json).map(([name, spec]) => [name, readFeatureSpec(name, spec)]));
}

/** Reads and checks a spec that was saved as JSON. A default is spelled as a row spells the feature. */
export function parseSpecFile(text: string): RowSpec {
  const json = parseExactJson(text);
  const spec: RowSpec =
    isJsonObject(json) && isSequenceSpec(json)
      ? { context: readSpec(json.context ?? {}), featureLists: readSpec(json.featureLists ?? {}) }
      : readSpec(json);
  rowRulesOf(spec);
  return spec;
}
