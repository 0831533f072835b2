import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture } from "../support/helpers.js";

test("info answers for every path, and only damage or a missing file fails", () => {
  expect(tfproto("info graphs/saved_model").out).toMatch(/signature halve\n.*\n +in +value +DT_FLOAT +unknown rank/);
  const { status, json } = tfproto("info events/logdir/torn graphs/saved_model/fingerprint.pb --json");
  expect([status, json()]).toMatchObject([0, [{ type: "tensorflow.Event", records: 6 }, { kind: "fingerprint" }]]);
  expect(tfproto("info missing tfrecord/examples.tfrecord")).toMatchObject({
    status: 1,
    out: expect.stringContaining("20 records"),
  });
  expect(tfproto("info tfrecord/damaged/cut_in_data.tfrecord").status).toBe(1);
});

test("info counts a SavedModel's weights as TensorFlow lists them, and reads stdin", () => {
  const [{ weights }] = tfproto("info graphs/saved_model --json").json();
  expect(weights).toMatchObject({ tensors: 8, values: 13 });
  const input = fixture("graphs/saved_model/variables/variables.index");
  expect(tfproto("info --json", { input }).json()).toMatchObject([{ path: "<stdin>", summary: weights }]);
});
