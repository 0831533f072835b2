import { type Command, Option } from "commander";
import { declare, JSON_HELP } from "../../declare.js";

export function declareTraces(program: Command): void {
  declare(program, {
    syntax: "traces <dir>",
    description: "list the graph traces of a tfdbg dump; a file of the dump picks one among several",
    examples: ["full_health --first-non-finite", "full_health --first-non-finite --only nan", "full_health --eager"],
    load: () => import("./run.js"),
  })
    .option("--first-non-finite", "show only the first op that made a NaN or an infinity")
    .addOption(
      new Option("--only <kind>", "show only the first op that made this kind of value")
        .choices(["nan", "infinity"])
        .implies({ firstNonFinite: true }),
    )
    .addOption(new Option("--eager", "list the ops that ran eagerly instead").conflicts(["firstNonFinite", "only"]))
    .option("--json", JSON_HELP);
}
