import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

test("verify checks every file, and names each bad one with its record and offset", () => {
  expect(tfproto("verify tfrecord/shards/data@3 tfrecord/*.gz")).toMatchObject({ status: 0, err: "" });
  const { status, err, json } = tfproto(
    "verify tfrecord/damaged/bad_data_crc.tfrecord missing tfrecord/examples.tfrecord --json",
  );
  expect([status, json()]).toMatchObject([
    1,
    [
      { ok: false, records: 1, error: { index: 1, offset: 84 } },
      { file: "missing", ok: false, records: 0 },
      { ok: true, records: 20 },
    ],
  ]);
  expect(err).toMatch(/bad_data_crc.tfrecord: .* at byte 84 \(record 1\)\n.*missing: no such file/);
});

function folderOf(names) {
  const cwd = tempDir();
  for (const name of names) writeFileSync(join(cwd, name), fixture("tfrecord/examples.tfrecord"));
  return { cwd };
}

test("verify counts a missing shard as a bad file, and checks the rest of its set", () => {
  const { status, lines } = tfproto("verify s-*", folderOf(["s-00000-of-00003", "s-00002-of-00003"]));
  expect([status, lines[0], lines.at(-1)]).toEqual([
    1,
    "BAD  s-00001-of-00003  0 good records",
    "3 files, 1 bad, 40 good records",
  ]);
});

test.each(["verify", "stats", "split --into /dev/null=1 --into /dev/null=2"])(
  "%s refuses a set that is short or doubled, however it is named",
  (command) => {
    const short = folderOf(["s-00000-of-00002"]);
    for (const name of [".", "s-*", "s@2"]) {
      const expected = { status: 1, err: expect.stringMatching(/s-00001-of-00002: .* missing/) };
      expect(tfproto(`${command} ${name}`, short), name).toMatchObject(expected);
    }
    const names = ["s-00000-of-00001", "s-00000-of-00002", "s-00001-of-00002"];
    for (const name of [".", names.join(" ")]) {
      const expected = { status: 1, err: expect.stringContaining("two shard sets") };
      expect(tfproto(`${command} ${name}`, folderOf(names)), name).toMatchObject(expected);
    }
  },
  30_000,
);

test.each(["verify", "cat", "stats", "split --into /dev/null=1 --into /dev/null=2"])(
  "%s takes a shell's expansion of a glob for the whole set, and a pick for a pick",
  (command) => {
    const there = ["s-00000-of-00004", "s-00002-of-00004", "s-00003-of-00004"];
    const folder = folderOf(there);
    const expected = { status: 1, err: expect.stringMatching(/s-00001-of-00004: .* missing/) };
    expect(tfproto(`${command} ${there.join(" ")}`, folder)).toMatchObject(expected);
    for (const pick of [there[0], `${there[0]} ${there[1]}`]) {
      const { status, err } = tfproto(`${command} ${pick}`, folder);
      expect([status, err], pick).toEqual([0, expect.not.stringContaining("missing")]);
    }
  },
);

test("--partial reads what is left of a set, and says what is missing", () => {
  const there = ["s-00000-of-00003", "s-00002-of-00003"];
  const folder = folderOf(there);
  expect(tfproto(`cat ${there.join(" ")}`, folder)).toMatchObject({
    out: "",
    err: expect.stringContaining("--partial"),
  });
  for (const name of [".", "s-*", there.join(" ")]) {
    const { status, lines, err } = tfproto(`cat ${name} --partial`, folder);
    expect([status, lines.length, err], name).toEqual([0, 40, expect.stringContaining("s-00001-of-00003")]);
  }
  for (const command of ["stats", "split --into /dev/null=1 --into /dev/null=2"])
    expect(tfproto(`${command} . --partial`, folder).status, command).toBe(0);
});
