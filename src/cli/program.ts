// The command, with its subcommands grouped by job.
import { createRequire } from "node:module";
import { Command } from "commander";
import { escapeInLines } from "../text/escape.js";
import { declareCat } from "./commands/cat/usage.js";
import { declareFunctions } from "./commands/functions/usage.js";
import { declareHlo } from "./commands/hlo/usage.js";
import { declareIndex } from "./commands/index/usage.js";
import { declareInfo } from "./commands/info/usage.js";
import { declareNodes } from "./commands/nodes/usage.js";
import { declareProfile } from "./commands/profile/usage.js";
import { declareScalars } from "./commands/scalars/usage.js";
import { declareSplit } from "./commands/split/usage.js";
import { declareStats } from "./commands/stats/usage.js";
import { declareTraces } from "./commands/traces/usage.js";
import { declareTypes } from "./commands/types/usage.js";
import { declareVerify } from "./commands/verify/usage.js";
import { declareView } from "./commands/view/usage.js";
import { declareWeights } from "./commands/weights/usage.js";

const GROUPS = {
  "Any file:": [declareInfo, declareView],
  "Messages:": [declareCat, declareTypes],
  "Data sets:": [declareSplit, declareStats, declareVerify, declareIndex],
  "Training runs:": [declareScalars, declareTraces, declareProfile],
  "Models:": [declareFunctions, declareNodes, declareWeights, declareHlo],
};

export const program = new Command("tfproto")
  .description("Read, convert and check TensorFlow's and XLA's files. A FILE of - is standard input.")
  .version(createRequire(import.meta.url)("../../package.json").version)
  .configureOutput({ outputError: (text, write) => write(escapeInLines(text)) })
  .addHelpText("after", "\nExample:\n  tfproto info saved_model.pb")
  .exitOverride();

for (const [title, commands] of Object.entries(GROUPS)) {
  program.commandsGroup(title);
  for (const declare of commands) declare(program);
}
