import type { NamedSource } from "../../../io/source.js";
import { records } from "../../../tfrecord/find-records.js";
import { readFramed } from "../../../tfrecord/read.js";
import type { DecodeError } from "../../../wire/errors.js";
import { openPattern, pathsOrStdin } from "../../inputs.js";
import { withOutput } from "../../output.js";
import { messageOf, printError, showProgress } from "../../report.js";
import { plural, printLine } from "../../table.js";

interface Verdict {
  file: string;
  ok: boolean;
  /** The good records before any fault. */
  records: number;
  error?: { code: string | undefined; index: number | undefined; offset: number | undefined; message: string };
}

async function verify(file: NamedSource, position: string): Promise<Verdict> {
  let count = 0;
  const take = ({ offset }: { offset: number }): undefined => {
    count++;
    showProgress(() => `${position} ${file.name}: ${count} records, ${(offset / 1e6).toFixed(0)} MB`);
  };
  try {
    // `take` makes no items, so one read runs through the whole file.
    await readFramed(file, undefined, (name) => records(undefined, name, take)).next();
    return { file: file.name, ok: true, records: count };
  } catch (error) {
    const { code, index, offset } = error as Partial<DecodeError>;
    return { file: file.name, ok: false, records: count, error: { code, index, offset, message: messageOf(error) } };
  }
}

export async function run(patterns: string[], { json }: { json?: boolean }): Promise<void> {
  const lists: NamedSource[][] = [];
  // An argument that stands for no file does not stop the others.
  for (const pattern of pathsOrStdin(patterns)) lists.push((await openPattern(pattern).catch(printError)) ?? []);
  const files = lists.flat();
  await withOutput(async (out) => {
    let bad = 0;
    let total = 0;
    for (const [i, file] of files.entries()) {
      const verdict = await verify(file, `[${i + 1}/${files.length}]`);
      total += verdict.records;
      if (verdict.error) {
        bad++;
        await out.flush();
        printError(verdict.error);
      }
      if (json) await out.writeJson(verdict);
      else
        await printLine(
          out,
          `${verdict.ok ? "ok " : "BAD"}  ${file.name}  ${plural(verdict.records, verdict.ok ? "record" : "good record")}`,
        );
    }
    if (!json && files.length > 1)
      await printLine(out, `${plural(files.length, "file")}, ${bad} bad, ${plural(total, "good record")}`);
  });
}
