import { type Command, InvalidArgumentError } from "commander";
import { declare, JSON_HELP, wholeNumber } from "./declare.js";

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return port;
}

export function declareAnyFileCommands(program: Command): void {
  declare(program, {
    syntax: "info [paths...]",
    description: "say what each file is, by its content",
    examples: ["saved_model", "data-00000-of-00003.tfrecord --json"],
    load: () => import("../commands/info.js"),
  }).option("--json", JSON_HELP);

  declare(program, {
    syntax: "view [path]",
    description: "look at a file or a folder in your browser",
    examples: ["saved_model", "logdir --port 6006"],
    load: () => import("../commands/view.js"),
  }).option("--port <n>", "the port on 127.0.0.1 (default: a free one)", portNumber);
}
