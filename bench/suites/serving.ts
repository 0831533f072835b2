// The client's own work, from a Float32Array to a request's bytes and from a reply's bytes to a Float32Array.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { loadSync, type ServiceDefinition } from "@grpc/proto-loader";
import { createServingClient, predictionServiceDefinition } from "tfproto/serving";
import { fromTensorProto, toTensorProto } from "tfproto/tensor";
import { DataType } from "tfproto/tensorflow";
import { SignatureDefMap } from "tfproto/tensorflow/serving";
import { type Job, nodeJob, race } from "../race.js";
import { atLeast, printTable, time } from "../report.js";

const { Predict, GetModelMetadata } = predictionServiceDefinition;
const IMAGE_SHAPE = [1, 224, 224, 3];

const floats = (length: number): Float32Array => Float32Array.from({ length }, (_, i) => Math.sin(i));
const image = floats(224 * 224 * 3);
const scores = floats(1_000_000);

function replyOf(data: Float32Array): Buffer {
  return Predict.responseSerialize({ outputs: { y: toTensorProto({ data }, { typedFields: true }) } });
}

/** `predict` over a channel that encodes, decodes and does nothing else. It gives the bytes sent and the array received. */
function ours(input: Float32Array, reply: Buffer): () => Promise<{ sent: Buffer; received: unknown }> {
  const inputs = { x: { dtype: DataType.DT_FLOAT, encoding: { case: "name", value: "x:0" } } } as const;
  const value = SignatureDefMap.toBinary(SignatureDefMap.create({ signatureDef: { serving_default: { inputs } } }));
  const metadata = GetModelMetadata.responseSerialize({ metadata: { signature_def: { value } } });
  let sent: Buffer;
  const client = createServingClient({
    makeUnaryRequest(
      path: string,
      serialize: (request: unknown) => Buffer,
      deserialize: (bytes: Buffer) => unknown,
      request: unknown,
      _options: unknown,
      done: (error: null, response: unknown) => void,
    ) {
      sent = serialize(request);
      queueMicrotask(() => done(null, deserialize(path === Predict.path ? reply : metadata)));
      return { cancel() {} };
    },
  });
  const x = { shape: input === image ? IMAGE_SHAPE : undefined, data: input };
  return async () => {
    const { outputs } = await client.predict({ model: "m", inputs: { x } });
    return { sent, received: outputs.y.data };
  };
}

function protoLoader(): ServiceDefinition["Predict"] {
  const includeDirs = [fileURLToPath(new URL("../../proto", import.meta.url))];
  const services = loadSync("tensorflow_serving/apis/prediction_service.proto", { includeDirs });
  return (services["tensorflow.serving.PredictionService"] as ServiceDefinition).Predict;
}

function requestJob(peer: string): () => Buffer | Promise<Buffer> {
  if (peer === "tfproto") {
    const predict = ours(image, replyOf(floats(1)));
    return async () => (await predict()).sent;
  }
  const { requestSerialize } = protoLoader();
  const tensor = { dtype: DataType.DT_FLOAT, tensorShape: { dim: IMAGE_SHAPE.map((size) => ({ size })) } };
  const values = (): object =>
    peer === "float_val" ? { floatVal: Array.from(image) } : { tensorContent: Buffer.from(image.buffer) };
  return () => requestSerialize({ modelSpec: { name: "m" }, inputs: { x: { ...tensor, ...values() } } });
}

function replyJob(peer: string): Job {
  const reply = replyOf(scores);
  if (peer === "tfproto") {
    const predict = ours(floats(1), reply);
    return async () => (await predict()).received;
  }
  const { responseDeserialize } = protoLoader();
  return () =>
    new Float32Array((responseDeserialize(reply) as { outputs: { y: { floatVal: number[] } } }).outputs.y.floatVal);
}

export async function job(work: string, peer: string): Promise<Job> {
  if (work === "reply") {
    const chosen = replyJob(peer);
    assert.deepEqual(await chosen(), scores);
    return chosen;
  }
  const chosen = requestJob(peer);
  const { shape, data } = fromTensorProto(Predict.requestDeserialize(await chosen()).inputs.x);
  assert.deepEqual([shape, data], [IMAGE_SHAPE, image]);
  return chosen;
}

export async function serving(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, work, peer, target] of [
    ["A 224×224×3 request, beside filling `float_val`", "request", "float_val", 20],
    ["The same, beside packing `tensor_content` by hand", "request", "tensor_content", 0.5],
    ["A reply of a million floats in `float_val`", "reply", "float_val", 6],
  ] as const) {
    const { tfproto, theirs } = await race({
      tfproto: nodeJob("serving", work, "tfproto"),
      theirs: nodeJob("serving", work, peer),
    });
    rows.push([name, time(tfproto), time(theirs), atLeast(name, theirs / tfproto, target)]);
  }
  printTable("The Serving client's own work (ms)", ["Work", "tfproto", "@grpc/proto-loader", "Lead"], rows);
}
