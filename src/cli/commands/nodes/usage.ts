import type { Command } from "commander";
import { declare, JSON_HELP, tagsOption } from "../../declare.js";

export function declareNodes(program: Command): void {
  declare(program, {
    syntax: "nodes [model] [pattern]",
    description: "list the nodes of a graph or a function; a pattern picks them by name or op",
    examples: ["frozen.pb Const", "saved_model --function __inference_predict_4352 --json"],
    load: () => import("./run.js"),
  })
    .option("--function <name>", "list this function's nodes, and not the graph's")
    .addOption(tagsOption())
    .option("--json", JSON_HELP);
}
