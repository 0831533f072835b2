/**
 * Calling TensorFlow Serving over gRPC, through grpc-js or Connect.
 * @module tfproto/serving
 */
export type { ConnectTransport, GrpcClient } from "./channel.js";
export {
  createServingClient,
  type ModelCall,
  type PredictCall,
  type Prediction,
  type ServingClient,
  type VersionStatus,
} from "./client.js";
export { type GrpcMethod, modelServiceDefinition, predictionServiceDefinition } from "./definitions.js";
export type { PredictData, PredictInput } from "./inputs.js";
