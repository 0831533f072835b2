// Which file imports which. A graph maps each path to what `readImports` gives for it.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

/** What `imports` in package.json stands for. */
const ALIASES = { "#zlib": ["src/io/zlib/node.ts", "src/io/zlib/portable.ts"] };

/** The source files and the packages that a file imports. An import of types, or a lazy one, counts too. */
export function readImports(path) {
  const files = [];
  const packages = [];
  for (const { fileName } of ts.preProcessFile(readFileSync(path, "utf8")).importedFiles) {
    if (fileName in ALIASES) files.push(...ALIASES[fileName]);
    else if (/^\..*\.js$/.test(fileName)) files.push(posix.join(path, "..", fileName.replace(/\.js$/, ".ts")));
    else if (!/^(\.|node:)/.test(fileName)) packages.push(/^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
  }
  return { files, packages };
}

export function reachedFrom(starts, graph) {
  const reached = new Set(starts);
  for (const path of reached) for (const used of graph.get(path).files) if (graph.has(used)) reached.add(used);
  return reached;
}

/** Each circle as a list of paths that ends where it starts. */
export function findCircles(graph) {
  const circles = [];
  const done = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path]);
    else if (!done.has(path)) {
      for (const used of new Set(graph.get(path)?.files)) visit(used, [...trail, path]);
      done.add(path);
    }
  };
  for (const path of graph.keys()) visit(path, []);
  return circles;
}
