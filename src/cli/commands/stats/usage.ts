import type { Command } from "commander";
import { declare, JSON_HELP, PARTIAL_HELP } from "../../declare.js";

export function declareStats(program: Command): void {
  declare(program, {
    syntax: "stats [files...]",
    description: "describe each feature of the Examples in TFRecord files, over all of them together",
    examples: ["data@3", "examples.tfrecord --json"],
    load: () => import("./run.js"),
  })
    .option("--json", `${JSON_HELP}: the counts, and then each feature`)
    .option("--partial", PARTIAL_HELP);
}
