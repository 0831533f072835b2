import { type Command, Option } from "commander";
import { declare, JSON_HELP } from "./declare.js";

export function declareTrainingCommands(program: Command): void {
  declare(program, {
    syntax: "scalars <path>",
    description: "show or export the scalars of an event file or a log directory",
    examples: ["logdir", "logdir --run keras --tag loss --csv"],
    load: () => import("../commands/scalars.js"),
  })
    .option("--run <pattern>", "only runs that match this regular expression")
    .option("--tag <pattern>", "only tags that match this regular expression")
    .option("--raw", "keep the points that a restart replaced")
    .option("--follow", "print every point, raw, and then each new one until interrupted")
    .addOption(new Option("--csv", "print a CSV row for each point").conflicts("json"))
    .option("--json", "print a JSON object for each point");

  declare(program, {
    syntax: "traces <dir>",
    description: "list the graph traces of a tfdbg dump; a file of the dump picks one among several",
    examples: ["full_health --first-non-finite"],
    load: () => import("../commands/traces.js"),
  })
    .option("--first-non-finite", "show only the first op that made a NaN or an infinity")
    .option("--json", JSON_HELP);
}
