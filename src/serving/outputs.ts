// From the tensors of a reply to what a caller is given.
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_decode.js";
import type { PredictResponse } from "../gen/tensorflow_serving/apis/predict_decode.js";
import { dtypeName, type Layout, layouts, type Tensor } from "../tensor/dtypes.js";
import { fromTensorProto } from "../tensor/from-proto.js";
import { malformed } from "../tensor/stored.js";
import { locate } from "../wire/errors.js";

/** A tensor reads as zeros when its dtype's field is empty, whatever the other typed fields hold. */
function checkTypedField(proto: TensorProto): void {
  const own = layouts[proto.dtype]?.field ?? "stringVal";
  if (proto.tensorContent.length > 0 || proto[own].length > 0) return;
  const typedFields = Object.keys(proto).filter((field) => field.endsWith("Val")) as Layout["field"][];
  const other = typedFields.find((field) => proto[field].length > 0);
  if (other) throw malformed(`its dtype is ${dtypeName(proto.dtype)}, but its values are in ${other}, not ${own}`);
}

export function outputsOf({ outputs }: PredictResponse): Record<string, Tensor> {
  const tensors = Object.entries(outputs).map(([name, proto]): [string, Tensor] => {
    try {
      // This comes first, since it has the better words for a dtype that has no array value.
      const tensor = fromTensorProto(proto);
      checkTypedField(proto);
      return [name, tensor];
    } catch (error) {
      throw locate(error, { path: `tensorflow.serving.PredictResponse.outputs[${JSON.stringify(name)}]` });
    }
  });
  return Object.fromEntries(tensors);
}
