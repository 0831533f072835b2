import { type Command, Option } from "commander";
import { declare, JSON_HELP } from "./declare.js";

export function declareModelCommands(program: Command): void {
  declare(program, {
    syntax: "functions <model> [name]",
    description: "list the functions of a SavedModel, MetaGraphDef or GraphDef, or show one",
    examples: ["saved_model", "frozen.pb cond_true_4777"],
    load: () => import("../commands/functions.js"),
  })
    .option("--tags <list>", "the comma-separated tags of the meta graph, if there are several", (text) =>
      text.split(",").filter(Boolean),
    )
    .option("--json", JSON_HELP);

  declare(program, {
    syntax: "hlo <file>",
    description: "list an XLA module's instructions, with the op and source line of each",
    examples: ["jax_optimized.module.binpb --by source"],
    load: () => import("../commands/hlo.js"),
  })
    .addOption(new Option("--by <key>", "summarise by op or by source line").choices(["op", "source"]))
    .option("--json", JSON_HELP);
}
