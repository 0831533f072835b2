import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectedReading } from "../support/checkpoints.js";
import { tfproto } from "../support/cli.js";
import { fixture, fixturePath } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

const weights = (args, options) => tfproto(`weights ${args}`, { cwd: fixturePath("checkpoints"), ...options });

test.each([
  ["training", "training/ckpt-10"],
  ["training/checkpoint", "training/ckpt-10"],
  ["training/ckpt-9", "training/ckpt-9"],
  ["./training//ckpt-2.index", "training/ckpt-2"],
  ["sharded/model.data-00002-of-00003", "sharded/model"],
  ["tf1/model.ckpt-200.meta", "tf1/model.ckpt-200"],
  ["moved/", "moved/model.ckpt-200"],
  ["saved_model", "saved_model/variables/variables"],
  ["saved_model/saved_model.pb", "saved_model/variables/variables"],
])("%s stands for %s", (path, prefix) => {
  const count = Object.keys(expectedReading(prefix).tensors).length;
  expect(weights(path)).toMatchObject({
    status: 0,
    err: "",
    out: expect.stringContaining(`\n${prefix}: ${count} tensors`),
  });
});

test("a pattern picks by name or by key, and --json gives a line for each", () => {
  const kernel = {
    key: "model/tied/.ATTRIBUTES/VARIABLE_VALUE",
    name: "dense_0/kernel",
    dtype: "DT_FLOAT",
    shape: [4, 6],
    count: 24,
  };
  expect(weights("training dense_0/kernel$ --json").json()).toEqual([kernel]);
  expect(weights("training tied/.ATTR --json").json()).toEqual([kernel]);
  expect(weights("training nothing").err).toContain("no tensor matches nothing");
});

test("--stats shows which tensor diverged", () => {
  const { nan, inf } = expectedReading("pair/after").tensors.diverged.nonFinite;
  expect(weights("pair/after diverged --stats --json").json()).toMatchObject([{ nan, inf }]);
  expect(weights("pair/after --stats").out).toContain("Found NaN or infinity in 2 tensors");
});

test("--stats keeps integers exact, and pads no rounded number with zeros", () => {
  expect(weights("dtypes/all ^int32 --stats").lines[1]).toMatch(/-2147483648 +2147483647 +-4\.29497e\+8 /);
  expect(weights("dtypes/all ^uint64 --stats --json").json()).toMatchObject([{ max: "18446744073709551615" }]);
});

test.each([
  ["flipped_data", "a"],
  ["flipped_string_length", "b"],
])("--stats on %s names the damaged tensor, shows the others, and exits 1", (name, key) => {
  const { status, err, json } = weights(`damaged/${name} --stats --json`);
  expect([status, err]).toEqual([1, expect.stringContaining(`the tensor "${key}"`)]);
  expect(json().filter(({ error }) => error)).toMatchObject([{ key }]);
  expect(json()[2]).toMatchObject({ key: "c", min: expectedReading(`damaged/${name}`).tensors.c.first[1] });
});

test("--diff lists the changes, and the largest", () => {
  const changes = weights("pair/before --diff pair/after --json").json();
  expect(changes).toContainEqual(expect.objectContaining({ key: "nudged", change: "values", maxDifference: 0.25 }));
  expect(new Set(changes.map(({ change }) => change))).toEqual(
    new Set(["added", "removed", "shape", "dtype", "values"]),
  );
  expect(weights("pair/before nudged|half --diff pair/after").out).toContain(
    "The largest difference is 0.25, in nudged.",
  );
});

test("a frozen graph is read from a file or a pipe", () => {
  expect(weights("../graphs/frozen.pbtxt").out).toContain("8 tensors, 14 values");
  expect(weights("-", { input: fixture("graphs/frozen.pb") }).out).toContain("8 tensors, 14 values");
});

test("a SavedModel that has lost its variables says so", () => {
  const cwd = tempDir();
  cpSync(fixturePath("checkpoints/saved_model"), cwd, { recursive: true });
  rmSync(join(cwd, "variables"), { recursive: true });
  expect(weights(".", { cwd }).err).toContain("these are only the graph's constants; it also has variables");
});

test("a conversion that fails leaves the old file as it was", () => {
  const folder = tempDir();
  const output = join(folder, "model.safetensors");
  writeFileSync(output, "old");
  expect(weights(`damaged/cut_data -o ${output}`).status).toBe(1);
  expect([readdirSync(folder), readFileSync(output, "utf8")]).toEqual([["model.safetensors"], "old"]);
});

test("a conversion that would leave out weights writes nothing, unless --partial accepts that", () => {
  const folder = tempDir();
  const args = `dtypes/all -o ${join(folder, "model.safetensors")}`;
  expect(weights(args)).toMatchObject({ status: 1, err: expect.stringMatching(/cannot hold DT_.*--partial/) });
  expect(readdirSync(folder)).toEqual([]);
  expect(weights(`${args} --partial`)).toMatchObject({ status: 0, err: expect.stringContaining("DT_STRING") });
  expect(readdirSync(folder)).toEqual(["model.safetensors"]);
});

test("a conversion never writes over its input", () => {
  const cwd = tempDir();
  copyFileSync(fixturePath("graphs/frozen.pb"), join(cwd, "graph"));
  expect(weights("graph -o graph", { cwd }).status).toBe(2);
  expect(new Uint8Array(readFileSync(join(cwd, "graph")))).toEqual(fixture("graphs/frozen.pb"));
});

test.each([
  ["sliced", 1, "choose one by its prefix: sliced/grid, sliced/max_shard_size, sliced/partitioned"],
  ["training/ckpt-3", 1, "choose one of: training/ckpt-10"],
  ["v1_format/model.ckpt", 1, "old single-file format"],
  ["../tfrecord/examples.tfrecord", 1, "not a SavedModel, MetaGraphDef or GraphDef"],
  ["tf1 --stats --max-tensor-bytes 10", 1, "exceeds maxTensorBytes (10)"],
  ["tf1 -o model.npz", 2, "must end in .safetensors"],
  ["tf1 --stats --diff moved", 2, "cannot be used with"],
])("weights %s is refused", (args, status, words) => {
  expect(weights(args)).toMatchObject({ status, err: expect.stringContaining(words) });
});

test("info counts a checkpoint's and a SavedModel's weights, and says what it counted", () => {
  expect(tfproto("info checkpoints/tf1/model.ckpt-200").out).toMatch(/5 tensors, 17 values.*\n.*stored twice/);
  expect(tfproto("info checkpoints/saved_model --json").json()).toMatchObject([{ weights: { tensors: 3, values: 9 } }]);
});

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 4096\n`;

test.each([
  ["a Git LFS pointer", (path) => writeFileSync(path, POINTER), "git lfs pull"],
  ["missing", rmSync, "is missing"],
])("a data file that is %s is reported once, and not for each tensor", (_, spoil, words) => {
  const cwd = tempDir();
  cpSync(fixturePath("checkpoints/pair"), cwd, { recursive: true });
  spoil(join(cwd, "before.data-00000-of-00001"));
  for (const args of ["before --stats", "before --diff after"]) {
    const { status, err } = weights(args, { cwd });
    expect([status, err.trimEnd().split("\n")]).toEqual([1, [expect.stringContaining(words)]]);
  }
});

test.each([
  ["model.weights.h5", "\x89HDF\r\n\x1a\n", "an HDF5 file"],
  ["model.keras", "PK\x03\x04", "a zip archive"],
])("%s is named for what it is, alone or in a folder", (name, mark, words) => {
  const cwd = tempDir();
  writeFileSync(join(cwd, name), Buffer.concat([Buffer.from(mark, "latin1"), Buffer.alloc(64)]));
  for (const args of [
    "weights .",
    ...["weights", "nodes", "hlo", "profile", "stats"].map((command) => `${command} ${name}`),
  ])
    expect(tfproto(args, { cwd }), args).toMatchObject({ status: 1, err: expect.stringContaining(words) });
});

test("info says so if a SavedModel's index is something else", () => {
  const cwd = tempDir();
  cpSync(fixturePath("checkpoints/saved_model"), cwd, { recursive: true });
  writeFileSync(join(cwd, "variables/variables.index"), POINTER);
  expect(tfproto("info .", { cwd })).toMatchObject({
    status: 1,
    err: expect.stringMatching(/variables.index: .*Git LFS pointer/),
  });
});
