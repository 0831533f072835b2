import type { Command } from "commander";
import { declare, JSON_HELP } from "../../declare.js";

export function declareVerify(program: Command): void {
  declare(program, {
    syntax: "verify [files...]",
    description: "check every checksum of TFRecord files, folders, globs or NAME@N shard sets",
    examples: ["data@3"],
    load: () => import("./run.js"),
  }).option("--json", JSON_HELP);
}
