// A model that is replaced under a live client, and replies that are wrong.
import { DataType } from "tfproto/mini/tensorflow";
import { SignatureDefMap } from "tfproto/mini/tensorflow/serving";
import { createServingClient, modelServiceDefinition, predictionServiceDefinition } from "tfproto/serving";
import { describe, expect, test } from "vitest";
import { tensorInfo } from "../support/serving-mock.js";

const { DT_FLOAT, DT_INT64, DT_STRING } = DataType;
const METHODS = { ...predictionServiceDefinition, ...modelServiceDefinition };

/**
 * Serves versions whose input has these widths, and gives back its input whatever its shape, as a graph may.
 * Each call goes to the next of `server.replicas`, each of which has one version.
 */
function serve(widths, overrides = {}) {
  const server = { replicas: [1n], calls: [] };
  const answers = {
    Predict: ({ inputs }) => ({ outputs: { y: inputs.x } }),
    GetModelMetadata(_, version) {
      const signatureDef = { serving_default: { inputs: { x: tensorInfo(DT_FLOAT, -1, widths[version]) } } };
      const value = SignatureDefMap.toBinary(SignatureDefMap.create({ signatureDef }));
      return { metadata: { signature_def: { value } } };
    },
    ...overrides,
  };
  const client = createServingClient({
    makeUnaryRequest(path, serialize, deserialize, sent, _options, done) {
      const name = path.split("/").at(-1);
      const version = server.replicas[server.calls.length % server.replicas.length];
      server.calls.push(name);
      const request = METHODS[name].requestDeserialize(serialize(sent));
      const wanted = request.modelSpec.versionChoice.value?.value ?? version;
      const modelSpec = { versionChoice: { case: "version", value: { value: version } } };
      const reply = deserialize(METHODS[name].responseSerialize({ modelSpec, ...answers[name](request, version) }));
      setImmediate(done, wanted === version ? null : Object.assign(new Error("no such version"), { code: 5 }), reply);
      return { cancel() {} };
    },
  });
  return { server, client, ask: (x) => client.predict({ model: "m", inputs: { x } }) };
}

describe("when another version answers for a typed array", () => {
  async function replaced(widths, replicas) {
    const served = serve(widths);
    await served.ask(new Float32Array(6));
    Object.assign(served.server, { replicas, calls: [] });
    return served;
  }

  test("it is sent again in that version's shape", async () => {
    const { ask } = await replaced({ 1: 2, 2: 3 }, [2n]);
    expect(await ask(new Float32Array(6))).toMatchObject({ version: 2n, outputs: { y: { shape: [2, 3] } } });
  });

  test("it is refused if it does not fit that version", async () => {
    const { ask } = await replaced({ 1: 2, 2: 4 }, [2n]);
    await expect(ask({ data: new Float32Array(6) })).rejects.toThrow("must be [?, 4]");
  });

  test("it is not sent again if its shape is the same", async () => {
    const { ask, server } = await replaced({ 1: 2, 2: 2 }, [2n]);
    expect((await ask(new Float32Array(6))).version).toBe(2n);
    expect(server.calls).toEqual(["Predict", "GetModelMetadata"]);
  });

  test("a rollout across replicas fails no call while the signature stays the same", async () => {
    const { ask } = await replaced({ 1: 2, 2: 2 }, [2n, 1n]);
    for (let call = 0; call < 6; call++) expect((await ask(new Float32Array(6))).outputs.y.shape).toEqual([3, 2]);
  });

  test("replicas with different signatures give a fitting answer or an error", async () => {
    const widths = { 1: 2, 2: 3 };
    const { ask } = await replaced(widths, [2n, 1n]);
    const outcomes = new Set();
    for (let call = 0; call < 8; call++) {
      const fits = ({ version, outputs }) => outputs.y.shape[1] === widths[version];
      outcomes.add(await ask(new Float32Array(6)).then(fits, ({ message }) => message));
    }
    expect(outcomes).not.toContain(false);
    expect([...outcomes]).toContainEqual(expect.stringContaining("give a version"));
  });
});

test("a refusal of a shape says how to send it anyway, and that works", async () => {
  const { ask } = serve({ 1: 1 });
  await expect(ask([1, 2, 5])).rejects.toThrow("to send it anyway, give every input as { dtype, data }");
  expect((await ask({ dtype: DT_FLOAT, data: [1, 2, 5] })).outputs.y.shape).toEqual([3]);
});

test.each([
  [{ dtype: DT_FLOAT, doubleVal: [1, 2] }, "DT_FLOAT, but its values are in doubleVal"],
  [{ dtype: DT_INT64, intVal: [1, 2] }, "DT_INT64, but its values are in intVal"],
  [{ dtype: DT_STRING, floatVal: [1, 2] }, "DT_STRING, but its values are in floatVal"],
  [{ dtype: DT_FLOAT, stringVal: [Uint8Array.of(1)] }, "DT_FLOAT, but its values are in stringVal"],
])("values in another dtype's field are an error: %#", async (tensor, text) => {
  const y = { ...tensor, tensorShape: { dim: [{ size: 2n }] } };
  await expect(serve({ 1: 1 }, { Predict: () => ({ outputs: { y } }) }).ask([[1]])).rejects.toMatchObject({
    code: "malformed",
    message: expect.stringContaining(text),
    path: expect.stringContaining('outputs["y"]'),
  });
});

describe("status with a label", () => {
  // As Serving does, this ignores a label.
  const GetModelStatus = ({ modelSpec: { versionChoice } }) => {
    const versions = versionChoice.case === "version" ? [versionChoice.value.value] : [2n, 1n];
    return { modelSpec: undefined, modelVersionStatus: versions.map((version) => ({ version })) };
  };

  test("follows the label when it moves", async () => {
    const { client, server } = serve({ 1: 1, 2: 1 }, { GetModelStatus });
    for (const version of [1n, 2n]) {
      server.replicas = [version];
      expect(await client.status({ model: "m", label: "stable" })).toMatchObject([{ version }]);
    }
  });

  test("fails if the server does not say what the label stands for", async () => {
    const GetModelMetadata = () => ({ modelSpec: {}, metadata: { signature_def: {} } });
    const { client } = serve({}, { GetModelStatus, GetModelMetadata });
    await expect(client.status({ model: "m", label: "stable" })).rejects.toThrow('the label "stable"');
  });
});
