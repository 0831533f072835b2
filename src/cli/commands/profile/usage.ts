import { type Command, Option } from "commander";
import { declare, JSON_HELP, wholeNumber } from "../../declare.js";

export function declareProfile(program: Command): void {
  declare(program, {
    syntax: "profile [path]",
    description: "show where the time went in an .xplane.pb file or a log directory, or write its trace",
    examples: [
      "profiles/cpu.xplane.pb --top 10",
      "profiles/jax.xplane.pb --by event --json",
      "profiles/cpu.xplane.pb -o trace.json",
    ],
    load: () => import("./run.js"),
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
