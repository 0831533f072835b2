// Connect works from descriptors. They are large, so they are loaded only when a Connect transport makes a call.
import type { DescMethod } from "@bufbuild/protobuf";
import { ModelService } from "../gen/tensorflow_serving/apis/model_service_pb.js";
import { PredictionService } from "../gen/tensorflow_serving/apis/prediction_service_pb.js";

export function descriptorOf(path: string): DescMethod | undefined {
  const methods = [...PredictionService.methods, ...ModelService.methods];
  return methods.find(({ parent, name }) => path === `/${parent.typeName}/${name}`);
}
