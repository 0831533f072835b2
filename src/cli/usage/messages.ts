import { type Command, Option } from "commander";
import { declare, wholeNumber } from "./declare.js";

const FORMATS = ["binary", "delimited", "json", "text", "tfrecord"];
const SCHEMA_HELP = "your own types: a descriptor set, from `buf build -o` or `protoc -o`";

export function declareMessageCommands(program: Command): void {
  declare(program, {
    syntax: "cat [files...]",
    description: "print messages, or convert them to another format",
    examples: [
      "traces.delimited --type GraphExecutionTrace -n 2",
      "function_def.json --type FunctionDef --to binary -o function.binpb",
      "bad_data_crc.tfrecord --recover --to tfrecord -o saved.tfrecord",
    ],
    load: () => import("../commands/cat.js"),
  })
    .option("-t, --type <name>", "the message's full name, or an unambiguous short one (default: by content)")
    .option("--schema <file>", SCHEMA_HELP)
    .addOption(new Option("--from <format>", "the input's format (default: by content and name)").choices(FORMATS))
    .addOption(
      new Option("--to <format>", "the output's format (default: by the output's name, or else json)").choices(FORMATS),
    )
    .addOption(
      new Option("--compression <kind>", "compress the output (default: by its name, such as .gz)").choices([
        "none",
        "gzip",
        "zlib",
      ]),
    )
    .option("-n, --limit <n>", "stop after this many messages", wholeNumber)
    .option("--recover", "skip the damaged parts of a TFRecord file, and say which")
    .option("-o, --output <file>", "write to a file, which appears whole or not at all");

  declare(program, {
    syntax: "types [pattern]",
    description: "list the messages, enums and services, or show one",
    examples: ["debug", "xla.OpMetadata", "tensorflow.DataType"],
    load: () => import("../commands/types.js"),
  }).option("--schema <file>", SCHEMA_HELP);
}
