// Which messages `cat` keeps, and the Examples that it makes of pictures.
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture, fixturePath } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

/** The ids run from 0 to 19, and every third is a dog. */
const EXAMPLES = "tfrecord/examples.tfrecord";

function ids(args, input?) {
  const result = tfproto(`cat ${args} --to rows --features id`, { input });
  expect(result.status, result.err).toBe(0);
  return result.json().map(({ id }) => id);
}

test("conditions all hold, and come before --skip and --limit", () => {
  expect(ids(`${EXAMPLES} --where label=dog --where id>3 --skip 1 -n 3`)).toEqual([9, 12, 15]);
});

test.each(["tfrecord", "json"])("--where reads and writes %s", (format) => {
  const { bytes } = tfproto(`cat ${EXAMPLES} --where label=dog --to ${format}`);
  expect(ids("-t Example --where id<7", bytes)).toEqual([0, 3, 6]);
});

test("with one seed, --limit and --skip give the two parts of one shuffle", () => {
  const shuffled = `${EXAMPLES} --shuffle --seed 1`;
  expect([...ids(`${shuffled} -n 5`), ...ids(`${shuffled} --skip 5`)]).toEqual(ids(shuffled));
});

test.each([
  [`${EXAMPLES} --where lable=dog`, /no record has a feature "lable"; did you mean label/],
  [`${EXAMPLES} --where label`, /expected a condition such as/],
  ["graphs/frozen.pb --where id=1", /only for Examples/],
  ["images images --from images", /takes one folder/],
])("cat %s is bad usage, and writes nothing", (args, message) => {
  const dir = tempDir();
  const { status, err } = tfproto(["cat", ...args.split(" "), "-o", join(dir, "out.tfrecord")]);
  expect([status, err, readdirSync(dir)]).toEqual([2, expect.stringMatching(message), []]);
});

function pictureFolder() {
  const cwd = tempDir();
  for (const name of ["dog/b.jpg", "cat/a.jpg", "dog/c.jpg"])
    cpSync(fixturePath("images/pets.jpg"), join(cwd, "pets", name));
  return cwd;
}

test("pictures become shuffled shards, and their classes are shown", () => {
  const cwd = pictureFolder();
  const made = tfproto("cat pets --from images --shuffle --seed 1 -o train@2", { cwd });
  expect(made).toMatchObject({ status: 0, err: "tfproto: classes: 0 cat, 1 dog\n" });
  const { lines } = tfproto("cat train@2 --to csv --features image/filename,image/class/label,image/width", { cwd });
  expect(
    lines
      .slice(1)
      .map((line) => line.trim())
      .sort(),
  ).toEqual(["cat/a.jpg,0,16", "dog/b.jpg,1,16", "dog/c.jpg,1,16"]);
});

test("pictures go to any format, and can be chosen", () => {
  const rows = tfproto("cat pets --from images --where image/class/text=dog --skip 1 --to rows", {
    cwd: pictureFolder(),
  }).json();
  const b64 = Buffer.from(fixture("images/pets.jpg")).toString("base64");
  expect(rows).toMatchObject([{ "image/filename": "dog/c.jpg", "image/encoded": { b64 } }]);
});

test("a file that is no picture stops the run, and no shard is left", () => {
  const cwd = pictureFolder();
  writeFileSync(join(cwd, "pets/dog/notes.txt"), "woof");
  mkdirSync(join(cwd, "out"));
  const { status, err } = tfproto("cat pets --from images -o out/train@2", { cwd });
  expect([status, err, readdirSync(join(cwd, "out"))]).toEqual([1, expect.stringContaining("dog/notes.txt"), []]);
});
