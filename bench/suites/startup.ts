// What a short-lived process pays before it does any work.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { bin } from "../../tests/support/cli.js";
import { fixturePath } from "../../tests/support/helpers.js";
import { workFolder } from "../inputs.js";
import { raceCommands } from "../measure.js";
import { atMost, printTable, time, times } from "../report.js";

const ENTRIES = ["tfproto/tensorflow", "tfproto/mini/tensorflow"];

export function startup(): void {
  const cat = "`tfproto cat` of a small FunctionDef";
  const help = "`tfproto --help`";
  const { bare, ...commands } = raceCommands(
    {
      bare: ["-e", "0"],
      [help]: [bin, "--help"],
      [cat]: [bin, "cat", fixturePath("messages/function_def.binpb"), "--type", "FunctionDef"],
      ...Object.fromEntries(
        ["tfproto", ...ENTRIES].map((entry) => [
          `\`import "${entry}"\``,
          ["--input-type=module", "-e", `import "${entry}"`],
        ]),
      ),
    },
    21,
  );
  const targets: Record<string, number> = { [help]: 2, [cat]: 4 };
  const rows = Object.entries(commands).map(([name, ms]) => [
    name,
    time(ms),
    name in targets ? atMost(name, ms / bare, targets[name]) : times(ms / bare),
  ]);
  printTable("Start-up (ms)", ["Command", "Time", `Over \`node -e 0\` (${time(bare)})`], rows);

  mkdirSync(workFolder, { recursive: true });
  const tsc = [
    createRequire(import.meta.url).resolve("typescript/bin/tsc"),
    ..."--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext".split(" "),
  ];
  const compiling = (name: string, source: string): string[] => {
    const path = join(workFolder, `${name.replaceAll("/", "-")}.ts`);
    writeFileSync(path, source);
    return [...tsc, path];
  };
  const consumers = ENTRIES.map((entry) => [
    entry,
    compiling(entry, `import { Example } from "${entry}"; export const row = Example.create();`),
  ]);
  const { empty, ...compiles } = raceCommands(
    { empty: compiling("empty", "export {};"), ...Object.fromEntries(consumers) },
    5,
  );
  const compileRows = Object.entries(compiles).map(([entry, ms]) => [`\`${entry}\``, time(ms), times(ms / empty)]);
  printTable(
    "`tsc` on a one-line consumer (ms)",
    ["Import", "Time", `Over an empty file (${time(empty)})`],
    compileRows,
  );
}
