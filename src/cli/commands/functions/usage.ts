import type { Command } from "commander";
import { declare, JSON_HELP, tagsOption } from "../../declare.js";

export function declareFunctions(program: Command): void {
  declare(program, {
    syntax: "functions [model] [name]",
    description: "list the functions of a SavedModel, MetaGraphDef or GraphDef, or show one",
    examples: ["saved_model", "frozen.pb cond_true_4777"],
    load: () => import("./run.js"),
  })
    .addOption(tagsOption())
    .option("--json", JSON_HELP);
}
