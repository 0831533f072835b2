// Serving's two services, in the shape that grpc-js takes for a client or a server.
import type { Message } from "@bufbuild/protobuf";
import { ClassificationRequest, ClassificationResponse } from "../gen/tensorflow_serving/apis/classification_mini.js";
import {
  GetModelMetadataRequest,
  GetModelMetadataResponse,
} from "../gen/tensorflow_serving/apis/get_model_metadata_mini.js";
import { GetModelStatusRequest, GetModelStatusResponse } from "../gen/tensorflow_serving/apis/get_model_status_mini.js";
import { MultiInferenceRequest, MultiInferenceResponse } from "../gen/tensorflow_serving/apis/inference_mini.js";
import { ReloadConfigRequest, ReloadConfigResponse } from "../gen/tensorflow_serving/apis/model_management_mini.js";
import { PredictRequest, PredictResponse } from "../gen/tensorflow_serving/apis/predict_mini.js";
import { RegressionRequest, RegressionResponse } from "../gen/tensorflow_serving/apis/regression_mini.js";
import type { MiniClass } from "../message/mini-class.js";

/** Node's `Buffer`, named so that a project without Node's types still compiles. */
type NodeBuffer = typeof globalThis extends { Buffer: { alloc(size: number): infer Bytes } } ? Bytes : Uint8Array;

type Init<Shape extends Message> = NonNullable<Parameters<MiniClass<Shape>["create"]>[0]>;

/** One method of a service, as `@grpc/grpc-js` takes it. What is sent may be a message or an init object. */
export interface GrpcMethod<Request extends Message, Response extends Message> {
  readonly path: string;
  /** The name in lower camel case. grpc-js offers the method under both. */
  readonly originalName: string;
  readonly requestStream: false;
  readonly responseStream: false;
  readonly requestSerialize: (request: Init<Request>) => NodeBuffer;
  readonly requestDeserialize: (bytes: Uint8Array) => Request;
  readonly responseSerialize: (response: Init<Response>) => NodeBuffer;
  readonly responseDeserialize: (bytes: Uint8Array) => Response;
}

function serializer<Shape extends Message>(type: MiniClass<Shape>): (init: Init<Shape>) => NodeBuffer {
  return (init) => {
    const bytes = type.toBinary(type.create(init));
    // biome-ignore lint/style/noRestrictedGlobals: Only grpc-js calls this. It runs on Node, and needs a Buffer.
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  };
}

function unary<Request extends Message, Response extends Message>(
  service: string,
  name: string,
  request: MiniClass<Request>,
  response: MiniClass<Response>,
): GrpcMethod<Request, Response> {
  return {
    path: `/tensorflow.serving.${service}/${name}`,
    originalName: name[0].toLowerCase() + name.slice(1),
    requestStream: false,
    responseStream: false,
    requestSerialize: serializer(request),
    requestDeserialize: (bytes) => request.fromBinary(bytes),
    responseSerialize: serializer(response),
    responseDeserialize: (bytes) => response.fromBinary(bytes),
  };
}

// The client uses these three alone, so that the other methods' messages stay out of its bundle.
export const predictMethod = /*@__PURE__*/ unary("PredictionService", "Predict", PredictRequest, PredictResponse);
export const metadataMethod = /*@__PURE__*/ unary(
  "PredictionService",
  "GetModelMetadata",
  GetModelMetadataRequest,
  GetModelMetadataResponse,
);
export const statusMethod = /*@__PURE__*/ unary(
  "ModelService",
  "GetModelStatus",
  GetModelStatusRequest,
  GetModelStatusResponse,
);

/** `tensorflow.serving.PredictionService`, for grpc-js's `makeClientConstructor` and `Server.addService`. */
export const predictionServiceDefinition = {
  Classify: /*@__PURE__*/ unary("PredictionService", "Classify", ClassificationRequest, ClassificationResponse),
  Regress: /*@__PURE__*/ unary("PredictionService", "Regress", RegressionRequest, RegressionResponse),
  Predict: predictMethod,
  MultiInference: /*@__PURE__*/ unary(
    "PredictionService",
    "MultiInference",
    MultiInferenceRequest,
    MultiInferenceResponse,
  ),
  GetModelMetadata: metadataMethod,
} as const;

/** `tensorflow.serving.ModelService`, for grpc-js's `makeClientConstructor` and `Server.addService`. */
export const modelServiceDefinition = {
  GetModelStatus: statusMethod,
  HandleReloadConfigRequest: /*@__PURE__*/ unary(
    "ModelService",
    "HandleReloadConfigRequest",
    ReloadConfigRequest,
    ReloadConfigResponse,
  ),
} as const;
