import { GraphDef } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";

test("functions shows one function, suggests a name, and says where a node came from", () => {
  expect(tfproto("functions graphs/saved_model __inference_halve_4407").out).toMatch(
    /calls\n +while_body.*control returns/s,
  );
  expect(tfproto("functions graphs/saved_model predict")).toMatchObject({
    status: 2,
    err: expect.stringContaining("__inference_predict_4352"),
  });
  const node = { name: "a", op: "NoOp", experimentalDebugInfo: { originalNodeNames: ["b"], originalFuncNames: ["g"] } };
  const input = GraphDef.toBinary(
    GraphDef.create({ library: { function: [{ signature: { name: "f" }, nodeDef: [node] }] } }),
  );
  expect(tfproto("functions - f", { input }).out).toContain("was b in g");
});
