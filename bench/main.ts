import { existsSync, mkdirSync, renameSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Argument, Command } from "commander";
import { run, tensorflowEnv, tensorflowPython } from "../tests/support/tools.js";
import { workFolder } from "./inputs.js";
import { installPeers } from "./peers.js";
import { missed } from "./report.js";
import { cat } from "./suites/cat.js";
import { checkpoint } from "./suites/checkpoint.js";
import { chores } from "./suites/chores.js";
import { codec, varied } from "./suites/codec.js";
import { costs } from "./suites/costs.js";
import { events } from "./suites/events.js";
import { json } from "./suites/json.js";
import { live } from "./suites/live.js";
import { operations } from "./suites/operations.js";
import { profile } from "./suites/profile.js";
import { records } from "./suites/records.js";
import { scaling } from "./suites/scaling.js";
import { serving } from "./suites/serving.js";
import { sizes } from "./suites/sizes.js";
import { startup } from "./suites/startup.js";
import { stats } from "./suites/stats.js";
import { streams } from "./suites/streams.js";
import { tables } from "./suites/tables.js";

const SUITES = {
  codec,
  varied,
  json,
  costs,
  streams,
  operations,
  scaling,
  startup,
  cat,
  sizes,
  records,
  stats,
  events,
  live,
  checkpoint,
  profile,
  serving,
  chores,
  tables,
};

/** The folder of the six inputs, which TensorFlow writes on the first run. */
function madeInputs(python: string): string {
  const folder = join(workFolder, "inputs");
  if (existsSync(folder)) return folder;
  console.error("Making the inputs with TensorFlow.");
  const unfinished = `${folder}.part`;
  mkdirSync(unfinished, { recursive: true });
  run(python, [fileURLToPath(new URL("make_inputs.py", import.meta.url)), unfinished], { env: tensorflowEnv });
  renameSync(unfinished, folder);
  return folder;
}

const program = new Command("npm run bench --")
  .addArgument(
    new Argument("[suites...]", "what to measure").choices([...Object.keys(SUITES), "all"]).default(["codec"]),
  )
  .option("--inputs <folder>", "a folder that already has the six inputs (default: made with TensorFlow)")
  .option("--only <pattern>", "race only the inputs whose name matches", "")
  .option("--python <path>", "a Python with TensorFlow (default: one that micromamba installs)")
  .option("--no-python", "leave out the Python candidates")
  .showHelpAfterError()
  .parse();

const [names] = program.processedArgs as [string[]];
const { inputs, only, python = tensorflowPython() } = program.opts();
const folder = inputs ?? madeInputs(python || tensorflowPython());
installPeers();
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}${python ? "" : "; no Python candidates"}`);
for (const [name, suite] of Object.entries(SUITES)) {
  if (names.includes(name) || names.includes("all"))
    await suite({ folder: resolve(folder), python: python || undefined, only: new RegExp(only) });
}
console.log(
  missed.length > 0 ? `\nMissed:\n${missed.map((line) => `- ${line}`).join("\n")}` : "\nNo target was missed.",
);
