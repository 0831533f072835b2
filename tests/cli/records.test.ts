import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture } from "../support/helpers.js";

test("verify checks every file, and names each bad one with its record and offset", () => {
  expect(tfproto("verify tfrecord/shards/data@3 tfrecord/*.gz")).toMatchObject({ status: 0, err: "" });
  const { status, err, json } = tfproto(
    "verify tfrecord/damaged/bad_data_crc.tfrecord missing tfrecord/examples.tfrecord --json",
  );
  expect([status, json()]).toMatchObject([
    1,
    [
      { ok: false, records: 1, error: { index: 1, offset: 84 } },
      { ok: true, records: 20 },
    ],
  ]);
  expect(err).toMatch(/missing: no such file\n.*bad_data_crc.tfrecord: .* at byte 84 \(record 1\)/);
});

test("index writes DALI's format", () => {
  expect(tfproto("index -", { input: fixture("tfrecord/empty_record.tfrecord") }).out).toBe(
    "0 21\n21 16\n37 21\n58 16\n",
  );
  expect(tfproto("index tfrecord/examples.tfrecord.gz")).toMatchObject({
    status: 1,
    err: expect.stringContaining("uncompressed"),
  });
});
