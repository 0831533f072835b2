import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

test("index writes DALI's format", () => {
  expect(tfproto("index -", { input: fixture("tfrecord/empty_record.tfrecord") }).out).toBe(
    "0 21\n21 16\n37 21\n58 16\n",
  );
  expect(tfproto("index tfrecord/examples.tfrecord.gz")).toMatchObject({
    status: 1,
    err: expect.stringContaining("uncompressed"),
  });
});

test("an index has the compression that its name says", () => {
  const output = join(tempDir(), "index.gz");
  tfproto(["index", "tfrecord/empty_record.tfrecord", "-o", output]);
  expect(gunzipSync(readFileSync(output)).toString()).toBe("0 21\n21 16\n37 21\n58 16\n");
});

test("a damaged file leaves the old index as it was", () => {
  const folder = tempDir();
  const output = join(folder, "index");
  writeFileSync(output, "old");
  expect(tfproto(["index", "tfrecord/damaged/bad_data_crc.tfrecord", "-o", output]).status).toBe(1);
  expect([readdirSync(folder), readFileSync(output, "utf8")]).toEqual([["index"], "old"]);
});
