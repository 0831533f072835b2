import type { Command } from "commander";
import { declare, SCHEMA_HELP } from "../../declare.js";

export function declareTypes(program: Command): void {
  declare(program, {
    syntax: "types [pattern]",
    description: "list the messages, enums and services, or show one",
    examples: ["debug", "xla.OpMetadata", "tensorflow.DataType"],
    load: () => import("./run.js"),
  }).option("--schema <file>", SCHEMA_HELP);
}
