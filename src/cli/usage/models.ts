import { type Command, Option } from "commander";
import { declare, JSON_HELP, wholeNumber } from "./declare.js";
import { declareNodesCommand, tagsOption } from "./nodes.js";

export function declareModelCommands(program: Command): void {
  declare(program, {
    syntax: "functions [model] [name]",
    description: "list the functions of a SavedModel, MetaGraphDef or GraphDef, or show one",
    examples: ["saved_model", "frozen.pb cond_true_4777"],
    load: () => import("../commands/functions.js"),
  })
    .addOption(tagsOption())
    .option("--json", JSON_HELP);

  declareNodesCommand(program);

  declare(program, {
    syntax: "weights <path> [pattern]",
    description: "list, check, compare or convert the weights of a checkpoint, SavedModel or frozen graph",
    examples: [
      "checkpoints/training",
      "checkpoints/keras/weights kernel --stats",
      "checkpoints/pair/before --diff checkpoints/pair/after",
      "frozen.pb -o model.safetensors",
    ],
    load: () => import("../commands/weights.js"),
  })
    .option("--stats", "read the values, and add min, max, mean and the counts of NaNs and infinities")
    .addOption(new Option("--diff <other>", "list what changed from <path> to <other>").conflicts("stats"))
    .addOption(new Option("-o, --output <file>", "convert to a .safetensors file").conflicts(["stats", "diff", "json"]))
    .option("--json", JSON_HELP)
    .option("--max-tensor-bytes <n>", "maxTensorBytes, the most memory for one tensor (default: 2 GiB)", wholeNumber)
    .option("--max-index-bytes <n>", "maxIndexBytes, the most memory for an index (default: 1 GiB)", wholeNumber);

  declare(program, {
    syntax: "hlo [file]",
    description: "list an XLA module's instructions, with the op and source line of each",
    examples: ["jax_optimized.module.binpb --by source"],
    load: () => import("../commands/hlo.js"),
  })
    .addOption(new Option("--by <key>", "summarise by op or by source line").choices(["op", "source"]))
    .option("--json", JSON_HELP);
}
