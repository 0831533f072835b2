import { type Command, InvalidArgumentError } from "commander";
import { declare, wholeNumber } from "../../declare.js";

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return port;
}

export function declareView(program: Command): void {
  declare(program, {
    syntax: "view [path]",
    description: "look at a file, a folder or a checkpoint in your browser",
    examples: ["saved_model", "logdir --port 6006"],
    load: () => import("./run.js"),
  }).option("--port <n>", "the port on 127.0.0.1 (default: a free one)", portNumber);
}
