import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/helpers.js";
import { run } from "../support/tools.js";

const PROGRAMS = {
  "with grpc-js and Connect": [
    ["node"],
    `import { createClient } from "@connectrpc/connect";
    import { createGrpcTransport } from "@connectrpc/connect-node";
    import { Client, credentials, makeClientConstructor, Server } from "@grpc/grpc-js";
    import { createServingClient, modelServiceDefinition, predictionServiceDefinition } from "tfproto/serving";
    import { PredictionService } from "tfproto/schema/tensorflow/serving";
    import { toExample } from "tfproto/tfrecord";
    const transport = createGrpcTransport({ baseUrl: "" });
    createClient(PredictionService, transport).predict({ modelSpec: { name: "m" } });
    createServingClient(transport);
    makeClientConstructor(modelServiceDefinition, "ModelService");
    new Server().addService(predictionServiceDefinition, {});
    const client = createServingClient(new Client("", credentials.createInsecure()));
    const inputs = { a: [[1n]], b: [toExample({})], c: { shape: [1], data: new Float32Array(1) } };
    const { outputs } = await client.predict({ model: "m", inputs });
    await client.predict({ model: "next", inputs: outputs });
    interface Query { ids: number[][]; name?: string }
    const query: Query = { ids: [[1]] };
    await client.predict({ model: "m", inputs: query });
    // @ts-expect-error A date is no input.
    await client.predict({ model: "m", inputs: { day: new Date() } });
    // @ts-expect-error An address is no channel.
    createServingClient("localhost:8500");`,
  ],
  "without Node's types": [[], 'export * from "tfproto/serving";'],
};

test.each(Object.entries(PROGRAMS))("a strict program compiles %s", (_, [types, code]) => {
  const cwd = join(root, ".cache/serving-types");
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "main.ts"), code);
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
  expect(run(join(root, "node_modules/.bin/tsc"), ["-p", "."], { cwd })).toBe("");
});
