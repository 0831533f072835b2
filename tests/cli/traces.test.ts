import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixtureJson } from "../support/helpers.js";

test("traces finds the first NaN, or says why it cannot", () => {
  const { stack: _, ...expected } = fixtureJson("tfdbg/full_health.expected.json").firstNonFinite;
  expect(tfproto("traces tfdbg/full_health --first-non-finite --json").json()).toMatchObject([expected]);
  expect(tfproto("traces tfdbg/curt_health/tfdbg_events.1798195944.example --first-non-finite")).toMatchObject({
    status: 0,
    out: expect.stringContaining("nan_model.py:12"),
  });
  expect(tfproto("traces tfdbg/shape --first-non-finite")).toMatchObject({
    status: 1,
    out: "",
    err: expect.stringContaining("SHAPE"),
  });
  expect(tfproto("traces tfdbg/shape").lines[1]).toMatch(
    /MatMul\/ReadVariableOp:0 .* DT_FLOAT \[3, 2\] +nan_model.py:16/,
  );
  expect(tfproto("traces tfdbg").err).toMatch(/5 dumps/);
});
