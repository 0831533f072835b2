import { gzipSync } from "node:zlib";
import { readProfile } from "tfproto/profile";
import { expect, test } from "vitest";
import { fixture, listening } from "../support/helpers.js";

const bytesOf = (name) => fixture(`profiles/${name}.xplane.pb`);

test("a gzipped profile reads as the plain one", async () => {
  expect(await readProfile(gzipSync(bytesOf("jax")))).toEqual(await readProfile(bytesOf("jax")));
});

test("the profiler's own complaint is a warning, and stays in the message", async () => {
  const options = listening();
  await readProfile(bytesOf("handmade"), options);
  expect(options.warnings).toMatchObject([{ message: expect.stringContaining("some events were dropped") }]);
  expect((await readProfile(bytesOf("handmade"))).warnings).toEqual(["some events were dropped"]);
});

test.each([
  ["nothing", new Uint8Array(), /not a profile: the file is empty/],
  ["a trace", fixture("profiles/jax.trace.json"), /not a profile: the file is text/],
  ["a graph", fixture("graphs/frozen.pb"), /not a profile/],
  ["half a profile", bytesOf("cpu").subarray(0, 9000), /XSpace is cut short/],
])("%s is refused by name", async (_, bytes, message) => {
  await expect(readProfile(bytes)).rejects.toThrow(message);
});

test("a profile that would fill the heap is refused before it is built", async () => {
  await expect(readProfile(bytesOf("cpu"), { maxDecodedBytes: 10_000 })).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringContaining("maxDecodedBytes (10000)"),
  });
});
