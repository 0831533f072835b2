import { type Command, Option } from "commander";
import { declare, JSON_HELP } from "../../declare.js";

export function declareHlo(program: Command): void {
  declare(program, {
    syntax: "hlo [file]",
    description: "list an XLA module's instructions, with the op and source line of each",
    examples: ["jax_optimized.module.binpb --by source"],
    load: () => import("./run.js"),
  })
    .addOption(new Option("--by <key>", "summarise by op or by source line").choices(["op", "source"]))
    .option("--json", JSON_HELP);
}
