import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";
import { run } from "../support/tools.js";

/** The paths that TensorFlow 2.19.1 ships with an `import public`, and a type that each one gives. */
const FORWARDED = {
  "framework/summary": "tensorflow.HistogramProto",
  "lib/core/error_codes": "tensorflow.error.Code",
  "profiler/profile": "tensorflow.tfprof.pprof.Profile",
  "profiler/profiler_options": "tensorflow.ProfileOptions",
  "profiler/protobuf/xplane": "tensorflow.profiler.XSpace",
  "protobuf/bfc_memory_map": "tensorflow.MemoryDump",
  "protobuf/error_codes": "tensorflow.error.Code",
  "protobuf/rpc_options": "tensorflow.RPCOptions",
  "protobuf/status": "tensorflow.StatusProto",
  "util/test_log": "tensorflow.TestResults",
};

test("schemas that import a moved file by its old path generate and load, set up as the docs say", () => {
  const cwd = tempDir();
  mkdirSync(join(cwd, "mine"));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/tfproto"));
  symlinkSync(join(root, "node_modules/@bufbuild"), join(cwd, "node_modules/@bufbuild"));
  cpSync(join(root, "proto"), join(cwd, "theirs"), { recursive: true });
  const loads = Object.entries(FORWARDED).map(([path, type], n) => {
    const schema = `syntax = "proto3"; import "tensorflow/core/${path}.proto"; message M${n} { ${type} value = 1; }`;
    writeFileSync(join(cwd, `mine/m${n}.proto`), schema);
    return `{ const [field] = (await import("./gen/m${n}_pb.js")).M${n}Schema.fields; console.log((field.message ?? field.enum).typeName); }`;
  });
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  writeFileSync(join(cwd, "load.js"), loads.join("\n"));
  writeFileSync(
    join(cwd, "buf.yaml"),
    JSON.stringify({ version: "v2", modules: [{ path: "mine" }, { path: "theirs" }] }),
  );

  const rewrites = readFileSync(join(root, "docs/messages.md"), "utf8").match(/rewrite_imports=[^"\s]+/g);
  const opt = ["target=js", "import_extension=js", ...rewrites];
  const plugins = [{ local: join(root, "node_modules/.bin/protoc-gen-es"), out: "gen", opt }];
  const template = JSON.stringify({ version: "v2", plugins });
  run(join(root, "node_modules/.bin/buf"), ["generate", "mine", "--template", template], { cwd });
  expect(run(process.execPath, ["load.js"], { cwd }).trimEnd().split("\n")).toEqual(Object.values(FORWARDED));
});
