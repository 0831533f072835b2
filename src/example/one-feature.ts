// Decodes one feature of an encoded Example, and no other.
import type { Feature } from "../gen/tensorflow/core/example/feature_decode.js";
import { windowOn } from "../wire/bytes.js";
import { type DecodedSizeOptions, maxDecodedBytesOf } from "../wire/decoded-size.js";
import { Reader } from "../wire/reader.js";
import { FEATURES_TAG, notAnExample, RECURSION_LIMIT } from "./example-bytes.js";
import { FeatureFinder } from "./find-features.js";
import { labelOf } from "./spec.js";

export class MissingFeatureError extends Error {
  override readonly name = "MissingFeatureError";

  /** `known` are the names that the record does have. */
  constructor(
    readonly feature: string,
    readonly known: readonly string[],
  ) {
    super(`the record has no ${labelOf(feature)}`);
  }
}

export type FeatureReader = (payload: Uint8Array) => Feature;

/** A SequenceExample's context reads as an Example's features, so it serves too. */
export function featureReader(name: string, options?: DecodedSizeOptions): FeatureReader {
  const finder = new FeatureFinder(FEATURES_TAG, [name]);
  const limit = maxDecodedBytesOf(options);
  return (payload) => {
    const r = new Reader({ ...windowOn(payload), base: 0 }, 0, payload.length, RECURSION_LIMIT, limit);
    try {
      const [entry] = finder.find(r, 0, payload.length);
      if (entry) return entry.decodeFeature(r);
    } catch (error) {
      throw notAnExample(error);
    }
    throw new MissingFeatureError(name, finder.namesIn(r, 0, payload.length));
  };
}
