// A small server on loopback, built on our own definitions. Its model `ranker` sums each row of `ids`.
import { promisify } from "node:util";
import { Server, ServerCredentials, status } from "@grpc/grpc-js";
import { DataType } from "tfproto/mini/tensorflow";
import { ModelVersionStatus_State, SignatureDefMap } from "tfproto/mini/tensorflow/serving";
import { modelServiceDefinition, predictionServiceDefinition } from "tfproto/serving";
import { fromTensorProto, toTensorProto } from "tfproto/tensor";

export const tensorInfo = (dtype, ...sizes) => ({
  dtype,
  tensorShape: { dim: sizes.map((size) => ({ size: BigInt(size) })) },
  encoding: { case: "name", value: "tensor:0" },
});

const RANKER = {
  serving_default: {
    inputs: { ids: tensorInfo(DataType.DT_INT64, -1, 3) },
    outputs: { scores: tensorInfo(DataType.DT_FLOAT, -1) },
  },
};

function rowSums(proto) {
  const { shape, data } = fromTensorProto(proto);
  const sum = (row) => Number(data.subarray(3 * row, 3 * row + 3).reduce((a, b) => a + b));
  return toTensorProto({ data: Float32Array.from({ length: shape[0] }, (_, row) => sum(row)) });
}

/** `requests` gathers the predictions. `beforeMetadata` can hold up a fetch of the signatures. */
export async function startServingMock(signatureDef = RANKER) {
  const server = new Server();
  const mock = { requests: [], fetches: 0, beforeMetadata: () => {}, close: () => server.forceShutdown() };
  const modelSpec = { name: "ranker", versionChoice: { case: "version", value: { value: 2n } } };
  server.addService(predictionServiceDefinition, {
    predict({ request }, reply) {
      mock.requests.push(request);
      reply(null, { modelSpec, outputs: request.inputs.ids ? { scores: rowSums(request.inputs.ids) } : {} });
    },
    async getModelMetadata({ request }, reply) {
      mock.fetches++;
      await mock.beforeMetadata();
      if (request.modelSpec.name !== "ranker") return reply({ code: status.NOT_FOUND, details: "no such model" });
      const value = SignatureDefMap.toBinary(SignatureDefMap.create({ signatureDef }));
      reply(null, { modelSpec, metadata: { signature_def: { value } } });
    },
  });
  server.addService(modelServiceDefinition, {
    GetModelStatus({ request }, reply) {
      const { AVAILABLE, END } = ModelVersionStatus_State;
      const failed = { version: 3n, state: END, status: { errorCode: status.NOT_FOUND, errorMessage: "no graph" } };
      const isOfFailed = request.modelSpec.versionChoice.value?.value === 3n;
      reply(null, { modelVersionStatus: [isOfFailed ? failed : { version: 2n, state: AVAILABLE, status: {} }] });
    },
  });
  const port = await promisify(server.bindAsync.bind(server))("127.0.0.1:0", ServerCredentials.createInsecure());
  return Object.assign(mock, { address: `127.0.0.1:${port}` });
}
