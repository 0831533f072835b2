import { type Command, Option } from "commander";
import { declare, JSON_HELP } from "./declare.js";

export function tagsOption(): Option {
  return new Option("--tags <list>", "the comma-separated tags of the meta graph, if there are several").argParser(
    (text) => text.split(",").filter(Boolean),
  );
}

export function declareNodesCommand(program: Command): void {
  declare(program, {
    syntax: "nodes [model] [pattern]",
    description: "list the nodes of a graph or a function; a pattern picks them by name or op",
    examples: ["frozen.pb Const", "saved_model --function __inference_predict_4352 --json"],
    load: () => import("../commands/nodes.js"),
  })
    .option("--function <name>", "list this function's nodes, and not the graph's")
    .addOption(tagsOption())
    .option("--json", JSON_HELP);
}
