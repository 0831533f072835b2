import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";

test("hlo resolves JAX's source lines", () => {
  expect(tfproto("hlo hlo/jax_optimized.module.binpb --json").json()[2]).toEqual({
    computation: expect.any(String),
    name: "reduce_sum.5",
    opcode: "add",
    opType: "",
    opName: "reduce_sum",
    sourceFile: "model.py",
    sourceLine: 8,
  });
  expect(tfproto("hlo hlo/jax_optimized.module.binpb").out).toMatch(
    /reduce_sum.5 +add +f32\[\] +reduce_sum +model.py:8/,
  );
  expect(tfproto("hlo hlo/jax_optimized.module.binpb --by source").out).toMatch(/model.py:8 +3 /);
});
