import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EventWriter } from "tfproto/events";
import { followLogDir } from "tfproto/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { listening, memorySink, pause } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

async function logOf(...values) {
  const out = memorySink();
  const writer = new EventWriter(out.sink);
  for (const value of values) await writer.scalar("loss", value, value);
  await writer.close();
  return out.bytes();
}

/** Follows a folder whose one log has these bytes. */
function following(bytes) {
  const folder = join(tempDir(), "logs");
  const file = join(folder, "events.out.tfevents.1");
  mkdirSync(folder);
  writeFileSync(file, bytes);
  const stop = new AbortController();
  const options = listening({ signal: stop.signal, pollInterval: 2 });
  const values = [];
  const done = (async () => {
    for await (const { value } of followLogDir(folder, options)) values.push(value);
  })();
  onTestFinished(() => {
    stop.abort();
    return done;
  });
  return {
    folder,
    file,
    codes: () => options.warnings.map(({ code }) => code),
    sees: (...expected) => vi.waitFor(() => expect(values).toEqual(expected), { timeout: 20_000, interval: 5 }),
    replace(newBytes) {
      writeFileSync(`${folder}.new`, newBytes);
      renameSync(`${folder}.new`, file);
    },
  };
}

test.each([
  ["shorter", [11], "file-shrank"],
  ["as long", [11, 12], "file-replaced"],
  ["longer", [11, 12, 13], "file-replaced"],
])("a log that is replaced by one %s is read from its start", async (_, values, code) => {
  const { sees, replace, codes } = following(await logOf(1, 2));
  await sees(1, 2);
  replace(await logOf(...values));
  await sees(1, 2, ...values);
  expect(codes()).toEqual([code]);
});

test("so is one that is overwritten in place", async () => {
  const { sees, file } = following(await logOf(1));
  await sees(1);
  writeFileSync(file, await logOf(11, 12), { flag: "r+" });
  await sees(1, 11, 12);
});

test("a longer copy, as a tool that syncs logs makes, repeats nothing", async () => {
  const whole = await logOf(1, 2, 3);
  const { sees, replace, codes } = following(whole.subarray(0, -1));
  await sees(1, 2);
  replace(whole);
  await sees(1, 2, 3);
  expect(codes()).toEqual([]);
});

test("a damaged log is reported once, and read when it is replaced", async () => {
  const log = await logOf(1, 2);
  const { sees, replace, codes } = following(log.with(-1, ~log.at(-1)));
  await sees(1);
  await pause(20);
  replace(await logOf(11, 12));
  await sees(1, 11, 12);
  expect(codes()).toEqual(["unreadable-file", "file-replaced"]);
});

test("a deleted folder is waited for", async () => {
  const { sees, folder, file } = following(await logOf(1));
  await sees(1);
  rmSync(folder, { recursive: true });
  await pause(20);
  mkdirSync(folder);
  writeFileSync(`${file}0`, await logOf(2));
  await sees(1, 2);
});
