// Holds every import to the table below. A folder that the table does not list is refused.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

/** Each folder may import from itself, and from the rows above its own. */
const ROWS = [
  ["src/wire"],
  ["src/message"],
  ["src/gen"],
  ["src/io"],
  ["src/extensions"],
  ["src/tfrecord", "src/tensor"],
  ["src/convert"],
  ["src/events", "src/tfdbg", "src/graph", "src/hlo", "src/checkpoint", "src/profile"],
  // A served model's signatures are a SavedModel's, so this builds on src/graph.
  ["src/serving"],
  ["src/inspect"],
  ["src/node"],
  ["src/cli", "src/index.ts"],
];

/** The page stands outside the table: it reaches the library by its public names alone. */
const PAGE = "inspector/src";

function layerOf(path) {
  return path.split("/").slice(0, 2).join("/");
}

function rowOf(layer) {
  return ROWS.findIndex((row) => row.includes(layer));
}

function faultsIn(path) {
  const layer = layerOf(path);
  if (layer !== PAGE && rowOf(layer) < 0) return [`${path}: ${layer} is not in the table of layers`];
  const isAllowed = (used) => used === layer || (rowOf(used) >= 0 && rowOf(used) < rowOf(layer));
  return ts
    .preProcessFile(readFileSync(path, "utf8"))
    .importedFiles.filter(({ fileName }) => fileName.startsWith(".") || (layer !== PAGE && /^tfproto\b/.test(fileName)))
    .map(({ fileName }) => (fileName.startsWith(".") ? layerOf(posix.join(path, "..", fileName)) : fileName))
    .filter((used) => !isAllowed(used))
    .map((used) => `${path}: ${layer} may not import from ${used}`);
}

const faults = ["src", PAGE]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".ts"))
  .flatMap(faultsIn);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
