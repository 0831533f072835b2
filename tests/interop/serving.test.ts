// No Serving binary is packaged for CI, so the server is a stand-in: see serving_stand_in.py.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { createClient } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import { Client, credentials, makeClientConstructor, type ServiceClientConstructor, status } from "@grpc/grpc-js";
import { PredictionService } from "tfproto/schema/tensorflow/serving";
import { createServingClient, modelServiceDefinition } from "tfproto/serving";
import { toTensorProto } from "tfproto/tensor";
import { DataType } from "tfproto/tensorflow";
import { toExample } from "tfproto/tfrecord";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { fixturePath, root, utf8 } from "../support/helpers.js";
import { tensorflowEnv, tensorflowPython } from "../support/tools.js";

const folder = mkdtempSync(join(tmpdir(), "tfproto-serving-"));
const closers = [];
let server: ChildProcess;
let address: string;
let modelService: InstanceType<ServiceClientConstructor>;
/** What the server has reported since the test began. */
let seen = [];

const CHANNELS = {
  "grpc-js"(options) {
    const client = new Client(address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0, ...options });
    closers.push(() => client.close());
    return client;
  },
  Connect() {
    const baseUrl = `http://${address}`;
    const sessionManager = new Http2SessionManager(baseUrl);
    closers.push(() => sessionManager.abort());
    return createGrpcTransport({ baseUrl, sessionManager });
  },
};

const serveVersions = (...versions) => {
  const modelVersionPolicy = { policyChoice: { case: "specific", value: { versions } } };
  const value = { config: [{ name: "ranker", modelVersionPolicy }] };
  const reload = promisify(modelService.handleReloadConfigRequest.bind(modelService));
  return reload({ config: { config: { case: "modelConfigList", value } } });
};

const waitFor = (call) => vi.waitFor(() => seen.find((each) => each.call === call) ?? expect.fail(call), 20_000);

/** The calls so far. The server reports in order, so a last call marks the end. */
async function callsSeen(client) {
  await client.status({ model: "ranker" });
  await waitFor("GetModelStatus");
  const calls = seen.map(({ call }) => call).filter((call) => ["Predict", "GetModelMetadata"].includes(call));
  seen = [];
  return calls;
}

beforeAll(async () => {
  const args = [join(root, "tests/interop/serving_stand_in.py"), fixturePath("schema/serving.binpb"), folder];
  server = spawn(tensorflowPython(), args, { env: tensorflowEnv, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: server.stdout }).on("line", (line) => seen.push(JSON.parse(line)));
  await Promise.race([once(lines, "line"), once(server, "exit")]);
  address = `127.0.0.1:${seen[0].port}`;
  const ModelClient = makeClientConstructor(modelServiceDefinition, "ModelService");
  modelService = new ModelClient(address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  closers.push(() => modelService.close());
});

beforeEach(async () => {
  seen = [];
  await serveVersions(1n, 2n);
  await waitFor("HandleReloadConfigRequest");
  seen = [];
});

afterAll(() => {
  for (const close of closers) close();
  server.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

const ids = [
  [3, 1, 4],
  [1, 5, 9],
];

describe.each(Object.entries(CHANNELS))("through %s", (_, openChannel) => {
  const newClient = () => createServingClient(openChannel());

  test.each([
    ["float32", "DT_FLOAT", [1.5, -2], Float32Array.of(3, -4)],
    ["float64", "DT_DOUBLE", [0.1, 1e300], Float64Array.of(0.2, 2e300)],
    ["float16", "DT_HALF", [1.5, -2], Float32Array.of(3, -4)],
    ["bfloat16", "DT_BFLOAT16", [1.5, -2], Float32Array.of(3, -4)],
    ["int8", "DT_INT8", [1, -2], Int8Array.of(2, -4)],
    ["int16", "DT_INT16", [1, -2], Int16Array.of(2, -4)],
    ["int32", "DT_INT32", [1, -2], Int32Array.of(2, -4)],
    ["int64", "DT_INT64", [1, 2n ** 61n + 1n], BigInt64Array.of(2n, 2n ** 62n + 2n)],
    ["uint8", "DT_UINT8", Uint8Array.of(1, 127), Uint8Array.of(2, 254)],
    ["uint16", "DT_UINT16", [1, 2], Uint16Array.of(2, 4)],
    ["uint32", "DT_UINT32", [1, 2 ** 30], Uint32Array.of(2, 2 ** 31)],
    ["uint64", "DT_UINT64", [1, 2n ** 62n], BigUint64Array.of(2n, 2n ** 63n)],
    ["bool", "DT_BOOL", [true, false], Uint8Array.of(0, 1)],
    ["complex64", "DT_COMPLEX64", [1, 2, 3, 4], Float32Array.of(2, 4, 6, 8)],
    ["string", "DT_STRING", ["é", Uint8Array.of(0, 255)], [utf8("éé"), Uint8Array.of(0, 255, 0, 255)]],
  ])("TensorFlow doubles a %s input", async (signature, dtype, row, data) => {
    const { outputs } = await newClient().predict({ model: "doubler", signature, inputs: { x: [row] } });
    expect(outputs).toEqual({ y: { dtype: DataType[dtype], shape: [1, 2], data } });
  });

  test("the same inputs suit each version and label, and each signature is fetched once", async () => {
    const client = newClient();
    for (const [pick, version, scores] of [
      [{}, 2n, [16, 30]],
      [{ version: 1 }, 1n, [8, 15]],
      [{ label: "stable" }, 1n, [8, 15]],
    ]) {
      const ask = () => client.predict({ model: "ranker", ...pick, inputs: { ids }, outputs: ["scores"] });
      const outputs = { scores: { dtype: DataType.DT_FLOAT, shape: [2], data: Float32Array.from(scores) } };
      for (const answer of [...(await Promise.all([ask(), ask()])), await ask()])
        expect(answer).toEqual({ version, outputs });
      expect(await callsSeen(client)).toEqual(["GetModelMetadata", "Predict", "Predict", "Predict"]);
    }
  });

  test("TensorFlow parses the Examples that it is given", async () => {
    const examples = [toExample({ age: 7n, name: "Rex" }), toExample({ age: 2n ** 60n, name: "Tom" })];
    const { outputs } = await newClient().predict({ model: "ranker", signature: "parse", inputs: { examples } });
    expect([outputs.age.data, outputs.name.data]).toEqual([
      BigInt64Array.of(7n, 2n ** 60n),
      [utf8("Rex"), utf8("Tom")],
    ]);
  });

  test("inputs that state their dtype need no fetch, and the server's refusal keeps its code", async () => {
    const client = newClient();
    const ask = (dtype) => client.predict({ model: "ranker", inputs: { ids: { dtype, data: ids } } });
    expect((await ask(DataType.DT_INT64)).outputs.best.data).toEqual(BigInt64Array.of(2n, 2n));
    await expect(ask(DataType.DT_INT32)).rejects.toMatchObject({ code: status.INVALID_ARGUMENT });
    expect(await callsSeen(client)).toEqual(["Predict", "Predict"]);
  });

  test("a wrong input is not sent", async () => {
    const client = newClient();
    await expect(client.predict({ model: "ranker", inputs: { ids: [[1, 2]] } })).rejects.toThrow(
      "serving_default(ids: DT_INT64 [?, 3]) -> (best: DT_INT64 [?], scores: DT_FLOAT [?])",
    );
    expect(await callsSeen(client)).toEqual(["GetModelMetadata"]);
  });

  test("a client follows a model whose dtype changes, and then its input's name", async () => {
    const client = newClient();
    const versionFor = async (inputs) => (await client.predict({ model: "ranker", inputs })).version;
    expect(await versionFor({ ids })).toBe(2n);
    await serveVersions(1n);
    expect(await versionFor({ ids })).toBe(1n);
    await serveVersions(3n);
    expect(await versionFor({ items: ids })).toBe(3n);
    await expect(versionFor({ ids })).rejects.toThrow(/no input named "ids".*items: DT_FLOAT/);
  });

  test("signatures and status", async () => {
    const client = newClient();
    const signatures = await client.signatures({ model: "ranker", version: 1n });
    expect(signatures.map(({ name }) => name)).toEqual(["fill", "parse", "serving_default"]);
    expect(signatures[2].inputs).toMatchObject([{ name: "ids", dtype: "DT_INT32", shape: [-1, 3] }]);
    expect(await client.status({ model: "ranker" })).toEqual([
      { version: 2n, state: "AVAILABLE" },
      { version: 1n, state: "AVAILABLE" },
    ]);
    expect(await client.status({ model: "ranker", label: "stable" })).toEqual([{ version: 1n, state: "AVAILABLE" }]);
  });

  test.each([
    ["refuses", status.PERMISSION_DENIED, "not for you: café"],
    ["absent", status.NOT_FOUND, "no servable for absent"],
  ])("the error for the model %s keeps its code and text", async (model, code, text) => {
    await expect(newClient().predict({ model, inputs: { ids } })).rejects.toMatchObject({
      code,
      message: expect.stringContaining(text),
    });
  });

  test("a deadline reaches a server that hangs", async () => {
    await expect(newClient().predict({ model: "hangs", inputs: { ids }, timeoutMs: 2000 })).rejects.toMatchObject({
      code: status.DEADLINE_EXCEEDED,
    });
    expect((await waitFor("hanging")).secondsLeft).toBeLessThan(2.1);
    await waitFor("released");
  });

  test("an abort reaches a server that hangs", async () => {
    const stop = new AbortController();
    const inputs = { ids: { dtype: DataType.DT_INT32, data: ids } };
    const answer = newClient().predict({ model: "hangs", inputs, signal: stop.signal });
    await waitFor("hanging");
    stop.abort(new Error("enough"));
    await expect(answer).rejects.toThrow("enough");
    await waitFor("released");
  });
});

test("a reply over 4 MiB needs the option in the docs with grpc-js, and none with Connect", async () => {
  const fill = (channel) =>
    createServingClient(channel).predict({ model: "ranker", signature: "fill", inputs: { count: 1_100_000 } });
  await expect(fill(CHANNELS["grpc-js"]())).rejects.toMatchObject({ code: status.RESOURCE_EXHAUSTED });
  for (const channel of [CHANNELS["grpc-js"]({ "grpc.max_receive_message_length": 64 << 20 }), CHANNELS.Connect()])
    expect((await fill(channel)).outputs.ones.data.reduce((sum, one) => sum + one)).toBe(1_100_000);
});

test("Connect's createClient takes the service's descriptor as it is", async () => {
  const reply = await createClient(PredictionService, CHANNELS.Connect()).predict({
    modelSpec: { name: "ranker" },
    inputs: { ids: toTensorProto({ dtype: DataType.DT_INT64, data: ids }) },
  });
  expect(reply.outputs.scores.floatVal).toEqual([16, 30]);
});

test("a server that goes away fails the calls in flight, and later ones", async () => {
  const clients = Object.values(CHANNELS).map((open) => createServingClient(open()));
  const codes = () =>
    Promise.all(clients.map((client) => client.predict({ model: "hangs", inputs: { ids } }).catch(({ code }) => code)));
  const inFlight = codes();
  await vi.waitFor(() => expect(seen.filter(({ call }) => call === "hanging")).toHaveLength(2), 20_000);
  server.kill("SIGKILL");
  // Each library has its own code for a connection that breaks in the middle of a call.
  for (const code of await inFlight) expect(code).toBeGreaterThan(status.OK);
  await vi.waitFor(async () => expect(await codes()).toEqual([status.UNAVAILABLE, status.UNAVAILABLE]), 20_000);
});
