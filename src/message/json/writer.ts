import type { Registry } from "@bufbuild/protobuf";
import { tooLargeToPrint } from "../../wire/decoded-size.js";

/** Options for writing JSON. */
export interface JsonWriteOptions {
  /** Also writes empty lists and maps, and the zeros of fields that have no presence. Default: false. */
  alwaysEmitImplicit?: boolean | undefined;
  /** Writes an enum's number, and not its name. Default: false. */
  enumAsInteger?: boolean | undefined;
  /** Writes `op_name`, and not `opName`. Default: false. */
  useProtoFieldName?: boolean | undefined;
  /** The types that an `Any` may hold, and extensions. */
  registry?: Registry | undefined;
}

/** Options for writing JSON text. */
export interface JsonWriteStringOptions extends JsonWriteOptions {
  /** How many spaces to indent each level by. Default: 0, which writes one line. */
  prettySpaces?: number | undefined;
}

// In bytes of memory, for the pieces and the joined text together.
export const VALUE_COST = 96;
export const CHARACTER_COST = 2;
/** Base64 takes four characters for three bytes. */
export const BYTE_COST = 3;

/** The state of one writing. */
export class JsonWriter {
  declare readonly alwaysEmitImplicit: boolean;
  declare readonly enumAsInteger: boolean;
  declare readonly useProtoFieldName: boolean;
  declare readonly registry: Registry | undefined;
  declare readonly maxDecodedBytes: number;
  charged = 0;
  /** Whether an unknown field was left out. */
  dropsFields = false;
  /** The failing field, built from the inside out as an error unwinds. */
  path = "";

  constructor(options: JsonWriteOptions | undefined, maxDecodedBytes = Infinity) {
    this.maxDecodedBytes = maxDecodedBytes;
    this.alwaysEmitImplicit = !!options?.alwaysEmitImplicit;
    this.enumAsInteger = !!options?.enumAsInteger;
    this.useProtoFieldName = !!options?.useProtoFieldName;
    this.registry = options?.registry;
  }

  /** Counts the memory of what is about to be made. */
  charge(cost: number): void {
    this.charged += cost;
    if (this.charged > this.maxDecodedBytes) {
      throw tooLargeToPrint(this.maxDecodedBytes);
    }
  }

  /** Adds to the place of an error, and returns the error. */
  failedAt(error: unknown, pathPart: string): unknown {
    this.path = pathPart + this.path;
    return error;
  }
}
