import { cpus } from "node:os";
import { resolve } from "node:path";
import { Argument, Command } from "commander";
import { installedTensorflowPython } from "../tests/support/tools.js";
import { installPeers } from "./peers.js";
import { missed } from "./report.js";
import { codec, varied } from "./suites/codec.js";
import { costs } from "./suites/costs.js";
import { events } from "./suites/events.js";
import { operations } from "./suites/operations.js";
import { records } from "./suites/records.js";
import { scaling } from "./suites/scaling.js";
import { serving } from "./suites/serving.js";
import { startup } from "./suites/startup.js";
import { streams } from "./suites/streams.js";

const SUITES = { codec, varied, costs, streams, operations, scaling, startup, records, events, serving };

const program = new Command("npm run bench --")
  .argument("<folder>", "the folder with the six inputs")
  .addArgument(
    new Argument("[suites...]", "what to measure").choices([...Object.keys(SUITES), "all"]).default(["codec"]),
  )
  .option("--only <pattern>", "race only the inputs whose name matches", "")
  .option("--python <path>", "a Python with TensorFlow (default: the one that test:interop installed)")
  .option("--no-python", "leave out the Python candidates")
  .showHelpAfterError()
  .parse();

const [folder, names] = program.processedArgs as [string, string[]];
const { only, python = installedTensorflowPython() } = program.opts();
installPeers();
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}${python ? "" : "; no Python candidates"}`);
for (const [name, suite] of Object.entries(SUITES)) {
  if (names.includes(name) || names.includes("all"))
    await suite({ folder: resolve(folder), python: python || undefined, only: new RegExp(only) });
}
console.log(
  missed.length > 0 ? `\nMissed:\n${missed.map((line) => `- ${line}`).join("\n")}` : "\nNo target was missed.",
);
