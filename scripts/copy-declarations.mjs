import { cpSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";

/** What `exports` in package.json names. */
const ENTRIES = ["index.d.ts", "*/index.d.ts", "gen/{full,mini,decode,schema}/**/*.d.ts", "gen/**/*_pb.d.ts"];

/** Copies into dist/ the declarations that the public entries reach, and no others. */
export function copyDeclarations(modules) {
  const reached = new Set(globSync(ENTRIES, { cwd: modules }));
  for (const path of reached) {
    cpSync(`${modules}/${path}`, `dist/${path}`);
    for (const [, imported] of readFileSync(`dist/${path}`, "utf8").matchAll(/(?:from |import\()"(\..*?)\.js"/g))
      reached.add(posix.join(path, "..", `${imported}.d.ts`));
  }
}
