// What the command adds to the library: `tfproto cat` beside the loop that a user would write in its place.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bin } from "../../tests/support/cli.js";
import { INPUTS, workFolder } from "../inputs.js";
import { raceCommands } from "../measure.js";
import { atMost, printTable, time } from "../report.js";
import type { Settings } from "../settings.js";

/** Enough that starting Node is a small part of the time. */
const INPUT_BYTES = 3e7 * Number(process.env.TFPROTO_BENCH_SCALE ?? 1);

/** It writes in batches, since a write for each line would flatter the command. */
function plainLoop(typeName: string, path: string): string {
  return `import { writeSync } from "node:fs";
    import { openFile } from "tfproto/node";
    import { ${typeName.split(".")[1]} as T } from "tfproto/tensorflow";
    import { readMessages } from "tfproto/tfrecord";
    let text = "";
    for await (const message of readMessages(T, openFile(${JSON.stringify(path)}))) {
      text += T.toJsonString(message) + "\\n";
      if (text.length > 65536) {
        writeSync(1, text);
        text = "";
      }
    }
    writeSync(1, text);`;
}

export function cat({ folder, only }: Settings): void {
  mkdirSync(workFolder, { recursive: true });
  const path = join(workFolder, "cat.tfrecord");
  const names = (["tabular", "embedding", "events"] as const).filter((name) => only.test(name));
  const rows = names.map((name) => {
    const { file, typeName } = INPUTS[name];
    const records = readFileSync(join(folder, file));
    writeFileSync(path, Buffer.concat(Array(Math.ceil(INPUT_BYTES / records.length)).fill(records)));
    const { command, loop } = raceCommands(
      { command: [bin, "cat", path], loop: ["--input-type=module", "-e", plainLoop(typeName, path)] },
      5,
    );
    rmSync(path);
    return [name, time(command), time(loop), atMost(`cat of ${name}, over a plain loop`, command / loop, 1.3)];
  });
  printTable("Records to JSON (ms)", ["Input", "`tfproto cat`", "`readMessages` and `toJsonString`", "Ratio"], rows);
}
