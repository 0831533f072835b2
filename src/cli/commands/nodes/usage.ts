import type { Command } from "commander";
import { declare, JSON_HELP, tagsOption } from "../../declare.js";

export function declareNodes(program: Command): void {
  declare(program, {
    syntax: "nodes [model] [pattern]",
    description: "list a graph's nodes, or search it and its functions by a node's name or op",
    examples: ["frozen.pb Const", "saved_model --function __inference_predict_4352 --json"],
    load: () => import("./run.js"),
  })
    .option("--function <name>", "list or search only this function's nodes")
    .addOption(tagsOption())
    .option("--json", JSON_HELP);
}
