import { type Command, Option } from "commander";
import { declare } from "../../declare.js";

export function declareScalars(program: Command): void {
  declare(program, {
    syntax: "scalars [paths...]",
    description: "show or export the scalars of event files or log directories",
    examples: ["logdir", "logdir --run keras --tag loss --csv", "logdir/tf1 logdir/tf2 --sort min"],
    load: () => import("./run.js"),
  })
    .option("--run <pattern>", "only runs that match this regular expression")
    .option("--tag <pattern>", "only tags that match this regular expression")
    .addOption(
      new Option("--sort <value>", "order each tag's runs by this value, best first")
        .choices(["min", "max", "last"])
        .conflicts("follow"),
    )
    .option("--raw", "with --csv or --json, stream the points in the order logged")
    .option("--no-raw", "drop the points whose steps were logged again, as TensorBoard does")
    .option("--follow", "print every point, and then each new one until interrupted")
    .addOption(new Option("--csv", "print a CSV row for each point").conflicts("json"))
    .option("--json", "print a JSON object for each point");
}
