// The command, with its subcommands grouped by job.
import { createRequire } from "node:module";
import { Command } from "commander";
import { escapeInLines } from "../io/escape.js";
import { declareAnyFileCommands } from "./usage/any-file.js";
import { declareMessageCommands } from "./usage/messages.js";
import { declareModelCommands } from "./usage/models.js";
import { declareRecordCommands } from "./usage/records.js";
import { declareTrainingCommands } from "./usage/training.js";

export const program = new Command("tfproto")
  .description("Read, convert and check TensorFlow's and XLA's files. A FILE of - is standard input.")
  .version(createRequire(import.meta.url)("../../package.json").version)
  .configureOutput({ outputError: (text, write) => write(escapeInLines(text)) })
  .addHelpText("after", "\nExample:\n  tfproto info saved_model.pb")
  .exitOverride();

declareAnyFileCommands(program.commandsGroup("Any file:"));
declareMessageCommands(program.commandsGroup("Messages:"));
declareRecordCommands(program.commandsGroup("Data sets:"));
declareTrainingCommands(program.commandsGroup("Training runs:"));
declareModelCommands(program.commandsGroup("Models:"));
