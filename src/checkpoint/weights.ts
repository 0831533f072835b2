// What a checkpoint and a graph's constants have in common.
import type { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import type { Tensor } from "../tensor/dtypes.js";
import type { TensorOptions } from "../tensor/stored.js";
import { DecodeError, describe } from "../wire/errors.js";

/** A stored tensor, without its values. */
export interface CheckpointTensor {
  /** TensorFlow's key, which `read` takes. */
  readonly key: string;
  /** The readable name. It is the key, unless the checkpoint was saved from objects. */
  readonly name: string;
  readonly dtype: DataType;
  readonly shape: readonly number[];
}

/** Options for reading one tensor. `maxTensorBytes` defaults to the value that was given on opening. */
export interface ReadTensorOptions extends TensorOptions {
  /** Stops the reading, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** Tensors that are read one at a time. Nothing needs closing. */
export interface Weights {
  readonly tensors: readonly CheckpointTensor[];
  /** Reads one tensor. A failure names it, and is a `DecodeError` if it is damaged, too large or has no array value. */
  read(key: string, options?: ReadTensorOptions): Promise<Tensor>;
  /**
   * Reads a numeric tensor's exact bits, little-endian and row-major, where `read` widens the small floats.
   * For any other tensor the bytes are verified too, but are given as they are stored.
   */
  readBytes(key: string, options?: ReadTensorOptions): Promise<Uint8Array<ArrayBuffer>>;
}

/** Options for work on many tensors. */
export interface WeightsOptions extends ReadTensorOptions {
  /** Picks the tensors to work on. Default: all of them. */
  filter?: ((tensor: CheckpointTensor) => boolean) | undefined;
}

export function checkWeights(weights: Weights): Weights {
  if (Array.isArray(weights?.tensors)) return weights;
  throw new TypeError(`expected what openCheckpoint resolves to or graphWeights gives, got ${describe(weights)}`);
}

export function unknownKeyError(key: string, tensors: readonly CheckpointTensor[]): Error {
  if (typeof key !== "string") return new TypeError(`expected a tensor's key, got ${describe(key)}`);
  const named = tensors.find(({ name }) => name === key);
  const hint = named ? `; that is the name of the tensor whose key is ${JSON.stringify(named.key)}` : "";
  return new RangeError(`no tensor has the key ${JSON.stringify(key)}${hint}`);
}

/** Makes an error say which tensor it is about. An abort's reason passes through. */
export function nameTensor(error: unknown, key: string, signal: AbortSignal | undefined): unknown {
  if (signal?.aborted) return signal.reason;
  const subject = `cannot read the tensor ${JSON.stringify(key)}`;
  if (error instanceof DecodeError) {
    return new DecodeError(error.code, error.offset, `${subject}: ${error.detail}`, { file: error.file, cause: error });
  }
  return new Error(`${subject}: ${(error as Error)?.message}`, { cause: error });
}
