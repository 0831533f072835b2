import type { Command } from "commander";
import { declare } from "../../declare.js";

export function declareIndex(program: Command): void {
  declare(program, {
    syntax: "index [file]",
    description: "write the `offset size` index of an uncompressed TFRecord file",
    examples: ["examples.tfrecord -o examples.idx"],
    load: () => import("./run.js"),
  }).option("-o, --output <file>", "write to a file, which appears whole or not at all");
}
