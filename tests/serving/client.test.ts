import { Client, credentials, status } from "@grpc/grpc-js";
import { DataType } from "tfproto/mini/tensorflow";
import { createServingClient, modelServiceDefinition, predictionServiceDefinition } from "tfproto/serving";
import { fromTensorProto } from "tfproto/tensor";
import { expect, onTestFinished, test, vi } from "vitest";
import { reference } from "../support/classes.js";
import { startServingMock, tensorInfo } from "../support/serving-mock.js";

const { DT_FLOAT, DT_INT32, DT_STRING } = DataType;

async function connect(signatures) {
  const mock = await startServingMock(signatures);
  const channel = new Client(mock.address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  onTestFinished(() => {
    channel.close();
    mock.close();
  });
  const client = createServingClient(channel);
  return { mock, client, ask: (inputs, more) => client.predict({ model: "ranker", inputs, ...more }) };
}

test("the definitions have each method that Serving declares", () => {
  for (const [name, definition] of [
    ["tensorflow.serving.PredictionService", predictionServiceDefinition],
    ["tensorflow.serving.ModelService", modelServiceDefinition],
  ]) {
    const ours = Object.values(definition).map(({ path, requestDeserialize, responseDeserialize }) => [
      path,
      ...[requestDeserialize, responseDeserialize].map((read) => read(new Uint8Array()).$typeName),
    ]);
    const { methods } = reference.getService(name);
    expect(ours).toEqual(
      methods.map((method) => [`/${name}/${method.name}`, method.input.typeName, method.output.typeName]),
    );
  }
});

test("what does not fit the signature is refused with it, and is not sent", async () => {
  const { mock, ask } = await connect();
  const ids = [[1, 2, 3]];
  for (const [inputs, more, reason] of [
    [{ id: ids }, {}, 'no input named "id"'],
    [{ constructor: ids }, {}, 'no input named "constructor"'],
    [{}, {}, 'the input "ids" is missing'],
    [{ ids: [1, 2, 3] }, {}, 'input "ids": its shape is [3], and must be [?, 3]'],
    [{ ids: new Int32Array(4) }, {}, "its shape is [4]"],
    [{ ids: [[1, 2, 3], [4]] }, {}, "ragged"],
    [{ ids: [[1, 2, 3.5]] }, {}, "DT_INT64 cannot hold the number 3.5"],
    [{ ids: [[1, 2, "3"]] }, {}, "DT_INT64 cannot hold the string 3"],
    [{ ids: null }, {}, 'input "ids"'],
    [{ ids: { shape: [2, 3], data: [1, 2, 3] } }, {}, "3 values do not fit"],
    [{ ids }, { outputs: ["score"] }, 'no output named "score"'],
    [{ ids }, { signature: "predict" }, 'no signature named "predict"'],
  ]) {
    const { message } = await ask(inputs, more).catch((error) => error);
    expect(message).toContain(reason);
    expect(message).toContain("serving_default(ids: DT_INT64 [?, 3]) -> (scores: DT_FLOAT [?])");
  }
  expect(mock.requests).toEqual([]);
});

test("a typed array takes the one shape that it can fill, and an input with a default may be left out", async () => {
  const inputs = {
    image: tensorInfo(DT_FLOAT, -1, 2, 2),
    grid: tensorInfo(DT_INT32, -1, -1),
    file: tensorInfo(DT_STRING),
  };
  const { mock, ask } = await connect({ serving_default: { inputs, defaults: { grid: {}, file: {} } } });
  await ask({ image: new Uint8Array(8), file: Uint8Array.of(1, 2), grid: undefined });
  const sent = Object.values(mock.requests[0].inputs).map((proto) => fromTensorProto(proto));
  expect(sent).toEqual([
    { dtype: DT_FLOAT, shape: [2, 2, 2], data: new Float32Array(8) },
    { dtype: DT_STRING, shape: [], data: [Uint8Array.of(1, 2)] },
  ]);
  await expect(ask({ image: new Float32Array(4), grid: new Int32Array(4) })).rejects.toThrow("give { shape, data }");
  await expect(ask({ image: { dtype: DT_INT32, data: [] }, file: "" })).rejects.toThrow("must be DT_FLOAT");
});

test("calls share a fetch, and one that ends early takes no other with it", async () => {
  const { mock, ask } = await connect();
  const inputs = { ids: [[1, 2, 3]] };
  mock.beforeMetadata = () => (mock.fetches === 1 ? new Promise(() => {}) : undefined);
  const stop = new AbortController();
  const first = ask(inputs, { signal: stop.signal });
  const second = ask(inputs);
  await vi.waitFor(() => expect(mock.fetches).toBe(1));
  stop.abort();
  await expect(first).rejects.toMatchObject({ name: "AbortError" });
  expect((await second).outputs.scores.data).toEqual(Float32Array.of(6));
});

test("a call keeps its own deadline while it waits for another's fetch", async () => {
  const { mock, ask } = await connect();
  mock.beforeMetadata = () => new Promise(() => {});
  ask({ ids: [] }).catch(() => {});
  await expect(ask({ ids: [] }, { timeoutMs: 20 })).rejects.toMatchObject({ code: status.DEADLINE_EXCEEDED });
});

test("a version that failed to load says why", async () => {
  const { client } = await connect();
  expect(await client.status({ model: "ranker", version: 3 })).toEqual([
    { version: 3n, state: "END", error: { code: status.NOT_FOUND, message: "no graph" } },
  ]);
});

test("careless arguments are named", async () => {
  expect(() => createServingClient("localhost:8500")).toThrow("a Client of @grpc/grpc-js or a Transport of Connect");
  const { mock, ask, client } = await connect();
  await expect(client.predict()).rejects.toThrow("the name of a model");
  await expect(ask([[1, 2, 3]])).rejects.toThrow("inputs by name");
  await expect(ask({}, { version: 1, label: "stable" })).rejects.toThrow("not both");
  await expect(ask({}, { version: "2" })).rejects.toThrow("whole number");
  await expect(ask({}, { timeoutMs: 0 })).rejects.toThrow("timeoutMs must be more than 0");
  await expect(ask({}, { outputs: "scores" })).rejects.toThrow("array of names");
  expect(mock.fetches).toBe(0);
});

test("a part of a larger typed array is sent alone, and the array is left as it was", async () => {
  const { ask } = await connect();
  const all = BigInt64Array.of(100n, 1n, 2n, 3n, 200n);
  expect([...(await ask({ ids: all.subarray(1, 4) })).outputs.scores.data]).toEqual([6]);
  expect([...all]).toEqual([100n, 1n, 2n, 3n, 200n]);
});

test("an array that is filled again for the next call does not change the last one", async () => {
  const { ask } = await connect();
  for (const [row, asInput] of [
    [new BigInt64Array(3), (data) => data],
    [Buffer.alloc(3), (data) => ({ dtype: DataType.DT_INT64, shape: [1, 3], data })],
    [[0, 0, 0], (data) => [data]],
  ]) {
    const answers = [1, 2].map((id) => ask({ ids: asInput(row.fill(row instanceof BigInt64Array ? BigInt(id) : id)) }));
    expect((await Promise.all(answers)).map(({ outputs }) => outputs.scores.data[0])).toEqual([3, 6]);
  }
});
