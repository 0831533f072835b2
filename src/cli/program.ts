// The commands and their flags. Each command's code is loaded only when it runs, which keeps `--help` quick.
import { createRequire } from "node:module";
import { Command, InvalidArgumentError, Option } from "commander";
import { escapeInLines } from "./report.js";

const COMMANDS: Record<string, () => Promise<{ run(...args: unknown[]): Promise<void> }>> = {
  cat: () => import("./commands/cat.js"),
  functions: () => import("./commands/functions.js"),
  hlo: () => import("./commands/hlo.js"),
  index: () => import("./commands/index.js"),
  info: () => import("./commands/info.js"),
  scalars: () => import("./commands/scalars.js"),
  traces: () => import("./commands/traces.js"),
  types: () => import("./commands/types.js"),
  verify: () => import("./commands/verify.js"),
};

const FORMATS = ["binary", "delimited", "json", "text", "tfrecord"];
const JSON_HELP = "print a JSON object a line";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export const program = new Command("tfproto")
  .description("Read, convert and check TensorFlow's and XLA's files. A FILE of - is standard input.")
  .version(createRequire(import.meta.url)("../../package.json").version)
  .configureOutput({ outputError: (text, write) => write(escapeInLines(text)) })
  .addHelpText("after", "\nExample:\n  tfproto info saved_model.pb")
  .exitOverride();

function command(usage: string, description: string, examples: string[]): Command {
  const [name] = usage.split(" ");
  return program
    .command(usage)
    .description(description)
    .addHelpText(
      "after",
      `\nExample${examples.length > 1 ? "s" : ""}:\n${examples.map((line) => `  tfproto ${name} ${line}`).join("\n")}`,
    )
    .action(async (...args: unknown[]) => (await COMMANDS[name]()).run(...args.slice(0, -1)));
}

command("info <paths...>", "say what each file is, by its content", [
  "saved_model",
  "data-00000-of-00003.tfrecord --json",
]).option("--json", JSON_HELP);

command("cat <files...>", "print messages, or convert them to another format", [
  "traces.delimited --type GraphExecutionTrace --limit 2",
  "function_def.json --type FunctionDef --to binary -o function.binpb",
  "bad_data_crc.tfrecord --recover --to tfrecord -o saved.tfrecord",
])
  .option("-t, --type <name>", "the message's full name, or an unambiguous short one (default: by content)")
  .addOption(new Option("--from <format>", "the input's format (default: by content and name)").choices(FORMATS))
  .addOption(
    new Option("--to <format>", "the output's format (default: by the output's name, or else json)").choices(FORMATS),
  )
  .addOption(
    new Option("--compression <kind>", "compress the output (default: gzip if its name ends in .gz)").choices([
      "none",
      "gzip",
      "zlib",
    ]),
  )
  .option("--limit <n>", "stop after this many messages", wholeNumber)
  .option("--recover", "skip the damaged parts of a TFRecord file, and say which")
  .option("-o, --output <file>", "write to a file, which appears whole or not at all");

command("types [pattern]", "list the messages, or show the fields of one", ["debug", "xla.OpMetadata"]);

command("verify <files...>", "check every checksum of TFRecord files, globs or NAME@N shard sets", ["data@3"]).option(
  "--json",
  JSON_HELP,
);

command("index <file>", "write the `offset size` index of an uncompressed TFRecord file", [
  "examples.tfrecord -o examples.idx",
]).option("-o, --output <file>", "write to a file, which appears whole or not at all");

command("scalars <path>", "show or export the scalars of an event file or a log directory", [
  "logdir",
  "logdir --run keras --tag loss --csv",
])
  .option("--run <pattern>", "only runs that match this regular expression")
  .option("--tag <pattern>", "only tags that match this regular expression")
  .option("--raw", "keep the points that a restart replaced")
  .option("--follow", "print every point, raw, and then each new one until interrupted")
  .addOption(new Option("--csv", "print a CSV row for each point").conflicts("json"))
  .option("--json", "print a JSON object for each point");

command("traces <dir>", "list the graph traces of a tfdbg dump; a file of the dump picks one among several", [
  "full_health --first-non-finite",
])
  .option("--first-non-finite", "show only the first op that made a NaN or an infinity")
  .option("--json", JSON_HELP);

command("functions <model> [name]", "list the functions of a SavedModel, MetaGraphDef or GraphDef, or show one", [
  "saved_model",
  "frozen.pb cond_true_4777",
])
  .option("--tags <list>", "the comma-separated tags of the meta graph, if there are several", (text) =>
    text.split(",").filter(Boolean),
  )
  .option("--json", JSON_HELP);

command("hlo <file>", "list an XLA module's instructions, with the op and source line of each", [
  "jax_optimized.module.binpb --by source",
])
  .addOption(new Option("--by <key>", "summarise by op or by source line").choices(["op", "source"]))
  .option("--json", JSON_HELP);
