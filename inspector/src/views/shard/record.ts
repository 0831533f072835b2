// One record, as the features that the view shows.
import type { LabelMap } from "../../../../src/example/boxes.js";
import { SequenceExample } from "../../../../src/gen/decode/tensorflow.js";
import type { Feature as StoredFeature } from "../../../../src/gen/mini/tensorflow.js";
import { pictureFormat } from "../../../../src/io/pictures.js";
import { baseName } from "../../../../src/names/path.js";
import type { OpenFile } from "../../files/open-file.js";
import { faultText } from "../../ui/faults.js";
import { type RecordRow, rowTitle } from "./rows.js";

export type Value = bigint | number | Uint8Array;

export interface Feature {
  readonly name: string;
  /** `int64`, `float` or `bytes`. It is empty if the record gives none. */
  readonly kind: string;
  readonly isSequence: boolean;
  /** The values of each step. A feature that is no sequence has one step. */
  readonly steps: readonly (readonly Value[])[];
}

/** What all the records of a shard share. */
export interface ShardFacts {
  readonly file: OpenFile;
  readonly holdsExamples: boolean;
  readonly labelMap: LabelMap | undefined;
}

export interface ShownRecord extends RecordRow {
  readonly shard: ShardFacts;
  /** "record 5", or where it starts if it has no number. */
  readonly title: string;
  /** By the title of their column. A record that is no Example has one, its payload. */
  readonly features: ReadonlyMap<string, Feature>;
  readonly isExample: boolean;
  /** Why it is no Example, in a shard of them. */
  readonly fault?: string;
}

export function columnTitle({ name, isSequence }: Pick<Feature, "name" | "isSequence">): string {
  return `${name || '""'}${isSequence ? " (sequence)" : ""}`;
}

export function isPicture(value: Value | undefined): value is Uint8Array {
  return value instanceof Uint8Array && pictureFormat(value) !== undefined;
}

/** The values of a feature that is no sequence, and none if the record lacks it. */
export function valuesOf({ features }: ShownRecord, name: string): readonly Value[] {
  return features.get(name)?.steps[0] ?? [];
}

function featureOf(name: string, isSequence: boolean, stored: StoredFeature[]): Feature {
  const kinds = new Set(stored.flatMap(({ kind }) => kind.case?.replace("List", "") ?? []));
  return { name, isSequence, kind: [...kinds].join(" or "), steps: stored.map(({ kind }) => kind.value?.value ?? []) };
}

/** An Example is a SequenceExample with no feature lists, so one type reads both. */
function featuresIn(payload: Uint8Array): Feature[] {
  const { context, featureLists, $unknown } = SequenceExample.fromBinary(payload);
  if ($unknown && !context && !featureLists) throw new Error("it has only the fields of another message");
  return [
    ...Object.entries(context?.feature ?? {}).map(([name, feature]) => featureOf(name, false, [feature])),
    ...Object.entries(featureLists?.featureList ?? {}).map(([name, { feature }]) => featureOf(name, true, feature)),
  ];
}

export function decodeRecord(row: RecordRow, shard: ShardFacts): ShownRecord {
  const title = rowTitle(row);
  const payload: Feature = { name: "payload", kind: "bytes", isSequence: false, steps: [[row.payload]] };
  const raw = { ...row, shard, title, features: new Map([["(payload)", payload]]), isExample: false };
  if (!shard.holdsExamples) return raw;
  try {
    const features = new Map(featuresIn(row.payload).map((feature) => [columnTitle(feature), feature]));
    return { ...raw, features, isExample: true };
  } catch (error) {
    return { ...raw, fault: `This record is not an Example. ${faultText(error)}` };
  }
}

/** A name to save a record under, or a part of it. */
export function savedName({ shard, isNumbered, index, offset }: ShownRecord, ending: string): string {
  return `${baseName(shard.file.name)}-${isNumbered ? index : `at-${offset}`}${ending}`;
}
