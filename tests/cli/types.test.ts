import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";

test("types lists messages, or one's fields", () => {
  expect(tfproto("types").lines).toEqual(expect.arrayContaining(["xla.OpMetadata", "tensorflow.DataType (enum)"]));
  expect(tfproto("types tf2xla.*metadata").lines).toContain("tensorflow.tf2xla.TensorMetadata");
  expect(tfproto("types FunctionDef").out).toMatch(/8 +resource_arg_unique_id +map<uint32, uint32>/);
});
