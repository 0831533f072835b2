import { type Command, Option } from "commander";
import { declare, JSON_HELP, wholeNumber } from "../../declare.js";

export function declareWeights(program: Command): void {
  declare(program, {
    syntax: "weights <path> [pattern]",
    description: "list, check, compare or convert the weights of a checkpoint, SavedModel or frozen graph",
    examples: [
      "checkpoints/training",
      "checkpoints/keras/weights kernel --stats",
      "checkpoints/pair/before --diff checkpoints/pair/after",
      "checkpoints/saved_model -o model.safetensors",
    ],
    load: () => import("./run.js"),
  })
    .option("--stats", "read the values, and add min, max, mean and the counts of NaNs and infinities")
    .addOption(new Option("--diff <other>", "list what changed from <path> to <other>").conflicts("stats"))
    .addOption(new Option("-o, --output <file>", "convert to a .safetensors file").conflicts(["stats", "diff", "json"]))
    .option("--partial", "go on without the tensors that safetensors cannot hold, or a graph's variables")
    .option("--json", JSON_HELP)
    .option("--max-tensor-bytes <n>", "maxTensorBytes, the most memory for one tensor (default: 2 GiB)", wholeNumber)
    .option("--max-index-bytes <n>", "maxIndexBytes, the most memory for an index (default: 1 GiB)", wholeNumber);
}
