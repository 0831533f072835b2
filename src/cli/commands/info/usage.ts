import type { Command } from "commander";
import { declare, JSON_HELP } from "../../declare.js";

export function declareInfo(program: Command): void {
  declare(program, {
    syntax: "info [paths...]",
    description: "say what each file is, by its content",
    examples: ["saved_model", "data-00000-of-00003.tfrecord --json"],
    load: () => import("./run.js"),
  }).option("--json", JSON_HELP);
}
