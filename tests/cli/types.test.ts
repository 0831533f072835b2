import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";

test("types lists messages, or one's fields", () => {
  expect(tfproto("types").lines).toEqual(expect.arrayContaining(["xla.OpMetadata", "tensorflow.DataType (enum)"]));
  expect(tfproto("types tf2xla.*metadata").lines).toContain("tensorflow.tf2xla.TensorMetadata");
  expect(tfproto("types FunctionDef").out).toMatch(/8 +resource_arg_unique_id +map<uint32, uint32>/);
});

test("types shows an enum's values, and a service's methods", () => {
  expect(tfproto("types tensorflow.DataType").out).toMatch(/^ +9 +DT_INT64$/m);
  expect(tfproto("types Store --schema own_schema/with_imports.binpb").out).toMatch(/Put +stream acme.Row +acme.Event/);
});
