import { listSignatures, readModel } from "tfproto/graph";
import { expect, test } from "vitest";
import { fixture } from "../support/helpers.js";

test("a ragged, a sparse and a composite tensor have the dtypes and shapes that TensorFlow was given", async () => {
  const [{ outputs }] = listSignatures(await readModel(fixture("nodes/composite_signature.pb")));
  expect(outputs).toEqual([
    { name: "dense", dtype: "DT_FLOAT", shape: [-1, 3], tensor: "x:0" },
    { name: "ragged", layout: "ragged", dtype: "DT_FLOAT", shape: [-1, -1], tensor: null },
    { name: "slices", layout: "composite", dtype: "DT_FLOAT, DT_INT32", shape: null, tensor: null },
    { name: "sparse", layout: "sparse", dtype: "DT_INT32", shape: [4, 5], tensor: null },
    { name: "sparse_spec", layout: "sparse", dtype: "DT_INT32", shape: [4, 5], tensor: null },
  ]);
});
