import type { Registry } from "@bufbuild/protobuf";
import { maxDecodedBytesOf, tooLargeToDecode } from "../../wire/decoded-size.js";
import { DecodeError, describe, NO_OFFSET } from "../../wire/errors.js";
import { overRecursionLimit } from "../../wire/reader.js";
import { type DecodeOptions, recursionLimitOf } from "../binary.js";
import { isRecord } from "../codec.js";
import { SpelledNumber } from "./numbers.js";

/** Options for reading JSON. */
export interface JsonReadOptions extends DecodeOptions {
  /** Skips a key that is no field, and a name that an enum lacks, which are otherwise errors. Default: false. */
  ignoreUnknownFields?: boolean | undefined;
  /** The types that an `Any` may hold, and extensions. */
  registry?: Registry | undefined;
}

/** A key of an object, or an index in an array. */
export type Step = string | number;

/** The state of one reading. It keeps the limits that binary's reader keeps. */
export class JsonReader {
  declare readonly options: JsonReadOptions;
  declare readonly recursionLimit: number;
  declare readonly maxDecodedBytes: number;
  charged = 0;
  /** Levels below the root, which is 0 once it is entered. */
  depth = -1;
  keysRead = 0;
  /** Whether we parsed the JSON, so that its arrays and objects may become the message's lists and maps. */
  ownsJson = false;
  /** The failing field, and the way to it in the JSON. Both are built from the inside out as an error unwinds. */
  path = "";
  readonly steps: Step[] = [];

  constructor(options: JsonReadOptions | undefined) {
    this.options = options ?? {};
    this.recursionLimit = recursionLimitOf(options);
    this.maxDecodedBytes = maxDecodedBytesOf(options);
  }

  /** Counts the memory of a value that is about to be made. */
  charge(cost: number): void {
    this.charged += cost;
    if (this.charged > this.maxDecodedBytes) {
      throw tooLargeToDecode(NO_OFFSET, this.maxDecodedBytes);
    }
  }

  /** Goes down into a message or a map entry. The caller lowers `depth` afterwards. */
  enter(cost: number): void {
    this.charge(cost);
    if (++this.depth > this.recursionLimit) {
      throw new DecodeError("too-deep", NO_OFFSET, overRecursionLimit(this.recursionLimit));
    }
  }

  /** Adds a step to the place of an error, and returns the error. */
  failedAt(error: unknown, step: Step, pathPart: string): unknown {
    this.steps.unshift(step);
    this.path = pathPart + this.path;
    return error;
  }
}

export function isJsonObject(json: unknown): json is Record<string, unknown> {
  return isRecord(json) && !(json instanceof SpelledNumber);
}

/** Throws for a value that its field cannot take, and names it as JSON would. */
export function refuseJson(expected: string, json: unknown): never {
  let given = describe(json);
  if (json instanceof SpelledNumber) given = `the number ${json.text.slice(0, 40)}`;
  else if (Array.isArray(json)) given = "an array";
  else if (isJsonObject(json)) given = "an object";
  throw new TypeError(`expected ${expected}, got ${given}`);
}
