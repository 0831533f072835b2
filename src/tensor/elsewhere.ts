// A TensorProto with no values stands for zeros. A TensorFlow.js model's constants look the same, but their values are
// in files of their own, so reading them as zeros would be a silent misread.
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_decode.js";
import { malformed } from "./stored.js";

const storedElsewhere = /*@__PURE__*/ new WeakSet<TensorProto>();

export function markStoredElsewhere(proto: TensorProto): void {
  storedElsewhere.add(proto);
}

/** For a tensor that has elements, and no values for them. */
export function checkMeansZeros(proto: TensorProto): void {
  if (storedElsewhere.has(proto)) throw malformed("its values are in TensorFlow.js's weight files, which are not read");
}
