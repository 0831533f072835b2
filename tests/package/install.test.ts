import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newProject, projectWithTarball } from "../support/consumer.js";
import { fixtureJson, fixturePath, root } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";
import { condaEnvironment, run } from "../support/tools.js";

const shared = {};
const tool = (name) => join(root, "node_modules/.bin", name);

beforeAll(() => void Object.assign(shared, projectWithTarball()));
afterAll(() => rmSync(shared.folder, { recursive: true }));

function expectMainJob(
  cwd,
  [runtime, ...flags],
  command = [runtime, ...flags, "node_modules/tfproto/dist/bin/tfproto.js"],
) {
  const inputs = [
    join(root, "tests/package/main-job.js"),
    fixturePath("messages/traces.delimited"),
    fixturePath("tfrecord/two_members.tfrecord.gz"),
  ];
  for (const path of inputs) copyFileSync(path, join(cwd, basename(path)));
  const { records } = fixtureJson("tfrecord/two_members.tfrecord.gz.expected.json");
  expect(JSON.parse(run(runtime, [...flags, "main-job.js"], { cwd }))).toEqual([18, "Log", true, records.length]);
  const lines = run(command[0], [...command.slice(1), "cat", "traces.delimited", "--type", "GraphExecutionTrace"], {
    cwd,
  })
    .trim()
    .split("\n");
  expect([lines.length, JSON.parse(lines[16]).opName]).toEqual([18, "Log"]);
}

test("from the tarball, the import and the command run", () => {
  expectMainJob(shared.folder, [process.execPath], [join(shared.folder, "node_modules/.bin/tfproto")]);
});

/** Writes the block of docs/messages.md whose first line is `// name` or `# name` to a file of that name. */
function writeDocBlock(name) {
  const blocks = readFileSync(join(root, "docs/messages.md"), "utf8").split(/^```.*\n/m);
  const code = blocks.find((block) => [`// ${name}`, `# ${name}`].includes(block.split("\n")[0]));
  writeFileSync(join(shared.folder, name), code);
}

test("the manual's CommonJS program runs", () => {
  writeDocBlock("ops.cjs");
  expect(run(process.execPath, ["ops.cjs"], { cwd: shared.folder })).toBe("Add\n");
});

test("the manual's Jest test passes, as does one that is an ES module and reads a stream", () => {
  const cwd = shared.folder;
  writeDocBlock("ops.test.cjs");
  copyFileSync(fixturePath("messages/traces.delimited"), join(cwd, "traces.delimited"));
  writeFileSync(
    join(cwd, "traces.test.js"),
    `import { readDelimitedStream } from "tfproto";
    import { GraphExecutionTrace } from "tfproto/decode/tensorflow";
    import { openFile } from "tfproto/node";
    test("reads", async () => {
      const traces = [];
      for await (const trace of readDelimitedStream(GraphExecutionTrace, openFile("traces.delimited"))) traces.push(trace);
      expect([traces.length, traces[16].opName]).toEqual([18, "Log"]);
      expect(() => GraphExecutionTrace.fromBinary(Buffer.from("0a01ff", "hex"))).toThrow(/invalid UTF-8/);
    });`,
  );
  const env = { ...process.env, NODE_OPTIONS: "--experimental-vm-modules" };
  const results = JSON.parse(run(tool("jest"), ["--json", "--runInBand"], { cwd, env }));
  expect(results).toMatchObject({ numPassedTests: 2, numFailedTests: 0 });
});

test("from a git URL, the import and the command run", () => {
  // A repository of the files as they are now, committed or not.
  const repository = tempDir();
  const files = run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root }).split("\0");
  for (const file of files.filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), join(repository, file));
  const git = (...args) =>
    run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: repository });
  git("init");
  git("add", ".");
  git("commit", "-m", "Snapshot");
  const folder = newProject();
  run("npm", ["install", "--prefer-offline", `git+file://${repository}`], { cwd: folder });
  expectMainJob(folder, [process.execPath], [join(folder, "node_modules/.bin/tfproto")]);
  rmSync(folder, { recursive: true });
});

test.each([
  ["nodejs=20", "node"],
  ["nodejs=24", "node"],
  ["deno", "deno", "run", "--allow-all", "--no-lock"],
  ["bun", "bun"],
])("it runs on %s", (spec, name, ...flags) => {
  const isThisNode = spec === `nodejs=${Number.parseInt(process.versions.node, 10)}`;
  const runtime = isThisNode ? process.execPath : join(condaEnvironment(spec), "bin", name);
  console.log(`${name} ${run(runtime, ["--version"]).split("\n")[0]}`);
  expectMainJob(shared.folder, [runtime, ...flags]);
});

test("publint and arethetypeswrong pass", () => {
  expect(run(tool("publint"), ["run", shared.tarball, "--strict"])).toContain("All good");
  const generated = [
    "tensorflow",
    "mini/tensorflow",
    "decode/tensorflow",
    "schema/tensorflow",
    "tensorflow/tf2xla",
    "gen/xla/xla_data_pb.js",
  ];
  expect(run(tool("attw"), [shared.tarball, "--profile", "esm-only", "--include-entrypoints", ...generated])).toContain(
    "tfproto/mini/tensorflow",
  );
});

test.each([
  ["nodenext", "nodenext"],
  ["preserve", "bundler"],
])("a strict consumer whose schema imports ours compiles and runs: %s, %s", (module, resolution) => {
  const cwd = shared.folder;
  mkdirSync(join(cwd, "proto"), { recursive: true });
  writeFileSync(
    join(cwd, "proto/predict.proto"),
    'syntax = "proto3"; package serving; import "tensorflow/core/framework/tensor.proto"; message PredictRequest { map<string, tensorflow.TensorProto> inputs = 1; }',
  );
  writeDocBlock("buf.yaml");
  writeDocBlock("buf.gen.yaml");
  run(tool("buf"), ["generate"], { cwd, env: { ...process.env, PATH: tool("") + delimiter + process.env.PATH } });
  expect(readdirSync(join(cwd, "gen"))).toEqual(["predict_pb.ts"]);
  copyFileSync(join(root, "tests/package/consumer.ts"), join(cwd, "consumer.ts"));
  const flags = `--strict --exactOptionalPropertyTypes --target es2022 --module ${module} --moduleResolution ${resolution} --outDir out`;
  run(tool("tsc"), [...flags.split(" "), "consumer.ts"], { cwd });
  expect(run(process.execPath, ["out/consumer.js"], { cwd })).toBe("7 true\n");
});
