import type { Command } from "commander";
import { declare, JSON_HELP } from "./declare.js";
import { declareSplit } from "./split.js";

export function declareRecordCommands(program: Command): void {
  declareSplit(program);

  declare(program, {
    syntax: "stats [files...]",
    description: "describe each feature of the Examples in TFRecord files, over all of them together",
    examples: ["data@3", "examples.tfrecord --json"],
    load: () => import("../commands/stats.js"),
  }).option("--json", `${JSON_HELP}: the counts, and then each feature`);

  declare(program, {
    syntax: "verify [files...]",
    description: "check every checksum of TFRecord files, folders, globs or NAME@N shard sets",
    examples: ["data@3"],
    load: () => import("../commands/verify.js"),
  }).option("--json", JSON_HELP);

  declare(program, {
    syntax: "index [file]",
    description: "write the `offset size` index of an uncompressed TFRecord file",
    examples: ["examples.tfrecord -o examples.idx"],
    load: () => import("../commands/index.js"),
  }).option("-o, --output <file>", "write to a file, which appears whole or not at all");
}
