import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";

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
