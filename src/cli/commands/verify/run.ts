import { existsSync } from "node:fs";
import type { NamedSource } from "../../../io/source.js";
import type { Warning } from "../../../io/warning.js";
import { checkNamedShards } from "../../../names/shard-sets.js";
import type { TakePayload } from "../../../tfrecord/find-records.js";
import { readInOrder } from "../../../tfrecord/read.js";
import type { DecodeError } from "../../../wire/errors.js";
import { openPattern, pathsOrStdin } from "../../inputs.js";
import { withOutput } from "../../output.js";
import { messageOf, onWarning, printError, showProgress } from "../../report.js";
import { plural, printLine } from "../../table.js";

interface Verdict {
  file: string;
  ok: boolean;
  /** The good records before any fault. */
  records: number;
  error?: { code: string | undefined; index: number | undefined; offset: number | undefined; message: string };
}

function badVerdict(file: string, records: number, fault: unknown): Verdict {
  const { code, index, offset } = fault as Partial<DecodeError>;
  return { file, ok: false, records, error: { code, index, offset, message: messageOf(fault) } };
}

/** The files of all the arguments. One that is missing has its verdict already, and does not stop the others. */
async function findFiles(patterns: string[]): Promise<(NamedSource | Verdict)[]> {
  const found: (NamedSource | Verdict)[][] = [];
  const named: string[] = [];
  const noteLoss = (warning: Warning): void => {
    if (warning.isLoss && warning.file) found.push([badVerdict(warning.file, 0, warning)]);
    else onWarning(warning);
  };
  for (const pattern of pathsOrStdin(patterns)) {
    try {
      const files = await openPattern(pattern, { onWarning: noteLoss });
      if (files[0].name === pattern) named.push(pattern);
      found.push(files);
    } catch (error) {
      found.push([badVerdict(pattern, 0, error)]);
    }
  }
  checkNamedShards(named, { onWarning: noteLoss }, existsSync);
  return found.flat();
}

async function verify(file: NamedSource, position: string): Promise<Verdict> {
  let records = 0;
  const count: TakePayload<never> = ({ offset }) => {
    records++;
    showProgress(() => `${position} ${file.name}: ${records} records, ${(offset / 1e6).toFixed(0)} MB`);
    return undefined;
  };
  try {
    // No item is made, so one read runs through the whole file.
    await readInOrder(file, undefined, () => count).next();
    return { file: file.name, ok: true, records };
  } catch (error) {
    return badVerdict(file.name, records, error);
  }
}

function verdictText({ ok, file, records }: Verdict): string {
  return `${ok ? "ok " : "BAD"}  ${file}  ${plural(records, ok ? "record" : "good record")}`;
}

export async function run(patterns: string[], { json }: { json?: boolean }): Promise<void> {
  const files = await findFiles(patterns);
  await withOutput(async (out) => {
    let bad = 0;
    let total = 0;
    for (const [i, file] of files.entries()) {
      const verdict = "ok" in file ? file : await verify(file, `[${i + 1}/${files.length}]`);
      total += verdict.records;
      if (verdict.error) {
        bad++;
        await out.flush();
        printError(verdict.error);
      }
      await (json ? out.writeJson(verdict) : printLine(out, verdictText(verdict)));
    }
    if (!json && files.length > 1)
      await printLine(out, `${plural(files.length, "file")}, ${bad} bad, ${plural(total, "good record")}`);
  });
}
