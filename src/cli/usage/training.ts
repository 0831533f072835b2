import { type Command, Option } from "commander";
import { declare, JSON_HELP, wholeNumber } from "./declare.js";

export function declareTrainingCommands(program: Command): void {
  declare(program, {
    syntax: "scalars [paths...]",
    description: "show or export the scalars of event files or log directories",
    examples: ["logdir", "logdir --run keras --tag loss --csv", "logdir/tf1 logdir/keras"],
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
    examples: ["full_health --first-non-finite", "full_health --first-non-finite --only nan", "full_health --eager"],
    load: () => import("../commands/traces.js"),
  })
    .option("--first-non-finite", "show only the first op that made a NaN or an infinity")
    .addOption(
      new Option("--only <kind>", "show only the first op that made this kind of value")
        .choices(["nan", "infinity"])
        .implies({ firstNonFinite: true }),
    )
    .addOption(new Option("--eager", "list the ops that ran eagerly instead").conflicts(["firstNonFinite", "only"]))
    .option("--json", JSON_HELP);

  declare(program, {
    syntax: "profile [path]",
    description: "show where the time went in an .xplane.pb file or a log directory, or write its trace",
    examples: [
      "profiles/cpu.xplane.pb --top 10",
      "profiles/jax.xplane.pb --by event --json",
      "profiles/cpu.xplane.pb -o trace.json",
    ],
    load: () => import("../commands/profile.js"),
  })
    .addOption(
      new Option("--by <row>", "what a row stands for (default: op, if there are ops)").choices(["op", "event"]),
    )
    .option("--top <count>", "only this many rows, those with the greatest self time", wholeNumber)
    .option("--json", JSON_HELP)
    .addOption(
      new Option("-o, --output <file>", "write the trace for Perfetto or chrome://tracing instead").conflicts([
        "by",
        "top",
        "json",
      ]),
    );
}
