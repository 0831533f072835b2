// We read what TensorFlow saves today, and the safetensors package reads what we convert it to.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { graphWeights, openCheckpoint } from "tfproto/checkpoint";
import { readModel } from "tfproto/graph";
import { openDirectory, openFile } from "tfproto/node";
import { beforeAll, expect, test } from "vitest";
import { digestOf, expectedReading, snappyCheckpoint } from "../support/checkpoints.js";
import { tfproto } from "../support/cli.js";
import { root } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";
import { condaEnvironment, run, tensorflowEnv, tensorflowPython } from "../support/tools.js";

const made = {};

beforeAll(() => {
  made.folder = mkdtempSync(join(tmpdir(), "tfproto-"));
  run(tensorflowPython(), [join(root, "tests/interop/make_checkpoints.py"), made.folder], { env: tensorflowEnv });
  made.readings = JSON.parse(readFileSync(join(made.folder, "readings.json"), "utf8"));
  return () => rmSync(made.folder, { recursive: true });
});

async function openWeights(path) {
  if (path.endsWith(".pb")) return graphWeights((await readModel(openFile(path))).graph);
  return openCheckpoint(await openDirectory(path));
}

test.each(["managed", "exported", "nameless", "empty", "small_shards", "many_partitioned", "frozen"])(
  "%s has TensorFlow's tensors and NumPy's statistics",
  async (name) => {
    const { path, tensors } = made.readings[name];
    const weights = await openWeights(join(made.folder, path));
    const listing = tfproto(["weights", path, "--stats", "--json"], { cwd: made.folder });
    expect(listing).toMatchObject({ status: 0, err: "" });
    expect(
      listing
        .json()
        .map(({ key }) => key)
        .sort(),
    ).toEqual(Object.keys(tensors).sort());
    for (const { key, min, max, mean } of listing.json()) {
      const { statistics, ...expected } = tensors[key];
      const { dtype, shape } = weights.tensors.find((tensor) => tensor.key === key);
      expect({ dtype, shape, sha256: await digestOf(weights, key) }, key).toEqual(expected);
      if (statistics)
        expect({ min, max, mean }, key).toEqual({ ...statistics, mean: expect.closeTo(statistics.mean, 10) });
    }
  },
);

test("TensorFlow reads the Snappy index that the quick tests build", () => {
  const cwd = tempDir();
  for (const { name, source } of snappyCheckpoint()) writeFileSync(join(cwd, name), source);
  const program = `import tensorflow as tf; print(*(tf.train.load_variable("./made", key) for key in "abc"))`;
  expect(run(tensorflowPython(), ["-c", program], { cwd, env: tensorflowEnv })).toBe("7 8 9\n");
});

const READ_SAFETENSORS = `
import hashlib, json, sys, safetensors
tensors = safetensors.deserialize(open(sys.argv[1], "rb").read())
print(json.dumps({key: [t["dtype"], t["shape"], hashlib.sha256(t["data"]).hexdigest()] for key, t in tensors}))`;

function convertAndRead(path) {
  const output = join(tempDir(), "model.safetensors");
  const { status, err } = tfproto(["weights", path, "-o", output, "--partial"]);
  expect(status, err).toBe(0);
  const python = join(condaEnvironment("safetensors=0.8.0", "python=3.12"), "bin/python");
  const leftOut = Array.from(err.matchAll(/left out "(.*)"/g), ([, key]) => key);
  return { leftOut, read: JSON.parse(run(python, ["-c", READ_SAFETENSORS, output])) };
}

function expectConverted({ leftOut, read }, tensors) {
  expect([...Object.keys(read), ...leftOut].sort()).toEqual(Object.keys(tensors).sort());
  for (const [key, [, shape, sha256]] of Object.entries(read))
    expect(tensors[key], key).toMatchObject({ shape, sha256 });
}

test("safetensors reads every dtype that it has, with TensorFlow's bits", () => {
  const converted = convertAndRead("checkpoints/dtypes/all");
  expectConverted(converted, expectedReading("dtypes/all").tensors);
  expect(converted.leftOut.filter((key) => !key.includes("string"))).toEqual([
    "complex128",
    "float8_e4m3b11fnuz",
    "int4",
    "uint4",
  ]);
  const dtypes = Object.fromEntries(Object.entries(converted.read).map(([key, [dtype]]) => [key, dtype]));
  expect(dtypes).toMatchObject({
    bfloat16: "BF16",
    float16: "F16",
    float8_e4m3fn: "F8_E4M3",
    qint8: "I8",
    uint64: "U64",
  });
});

test("safetensors reads awkward keys", () => {
  expectConverted(convertAndRead("checkpoints/dtypes/awkward_keys"), expectedReading("dtypes/awkward_keys").tensors);
});

test.each(["exported", "small_shards", "frozen"])("safetensors reads %s", (name) => {
  const { path, tensors } = made.readings[name];
  const converted = convertAndRead(join(made.folder, path));
  expectConverted(converted, tensors);
  expect(Object.keys(converted.read).length).toBeGreaterThan(2);
});
