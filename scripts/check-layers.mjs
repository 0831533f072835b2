// Holds every import to the table below, and refuses a circle of imports and a dev dependency in the library.
// It checks the project in the current folder.

import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { findCircles, reachedFrom, readImports } from "./import-graph.mjs";

/** Each folder may import from itself, and from the rows above its own. A folder that is not listed is refused. */
const ROWS = [
  ["src/wire"],
  ["src/text"],
  ["src/message"],
  ["src/gen"],
  ["src/io"],
  ["src/names"],
  ["src/extensions"],
  ["src/schema", "src/fit"],
  ["src/tfrecord", "src/tensor"],
  ["src/example"],
  ["src/convert"],
  ["src/events", "src/tfdbg", "src/graph", "src/hlo", "src/checkpoint", "src/profile"],
  // A served model's signatures are a SavedModel's, so this builds on src/graph.
  ["src/serving"],
  ["src/inspect"],
  ["src/node"],
  ["a public entry"],
  ["src/dataset", "inspector/src"],
  ["src/cli"],
];

/** An entry only gathers names, so it may take them from any folder of the library. */
const ENTRY = /^src\/([\w-]+\/)?index\.ts$/;
const GENERATED_ENTRY = /^src\/gen\//;

function layerOf(path) {
  return ENTRY.test(path) ? "a public entry" : path.split("/").slice(0, 2).join("/");
}

function rowOf(layer) {
  return ROWS.findIndex((row) => row.includes(layer));
}

function layerFaults(path, { files, packages }) {
  const layer = layerOf(path);
  if (rowOf(layer) < 0) return [`${path}: ${layer} is not in the table of layers`];
  const isAllowed = (used) => used === layer || (rowOf(used) >= 0 && rowOf(used) < rowOf(layer));
  return [...files.map(layerOf), ...packages.filter((name) => name === "tfproto")]
    .filter((used) => !isAllowed(used))
    .map((used) => `${path}: ${layer} may not import from ${used}`);
}

/** The command is bundled with its packages. The library is not, so its packages must be installed with it. */
function dependencyFaults(graph) {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const installed = { ...dependencies, ...peerDependencies };
  const entries = [...graph.keys()].filter((path) => ENTRY.test(path) || GENERATED_ENTRY.test(path));
  return [...reachedFrom(entries, graph)].flatMap((path) =>
    graph
      .get(path)
      .packages.filter((name) => !Object.hasOwn(installed, name))
      .map((name) => `${path}: a public entry reaches this file, but ${name} is not a dependency`),
  );
}

const graph = new Map(globSync("{src,inspector/src}/**/*.ts").map((path) => [path, readImports(path)]));
const faults = [
  ...[...graph].flatMap(([path, imports]) => layerFaults(path, imports)),
  ...findCircles(graph).map((circle) => `these files import each other: ${circle.join(" -> ")}`),
  ...dependencyFaults(graph),
];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
