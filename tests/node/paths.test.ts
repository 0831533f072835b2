import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { openDirectory, openShards } from "tfproto/node";
import { describe, expect, test } from "vitest";
import { listening } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

/** A new folder with these empty files, and these links. */
function tree(files, links = {}) {
  const root = tempDir();
  for (const name of [...files, ...Object.keys(links)]) mkdirSync(dirname(join(root, name)), { recursive: true });
  for (const name of files) writeFileSync(join(root, name), "");
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  return root;
}

const namesOf = (files) => files.map(({ name }) => name);
const shardsIn = async (root, pattern, options) =>
  namesOf(await openShards(`${root}/${pattern}`, options)).map((name) => name.slice(root.length + 1));

describe("globs", () => {
  const files = ["set(1)/t-0", "set1/t-0", "set1/.t-1", "set[1]/t-0", "{a,b}/t-0", "a/t(0)", "a/deep/t-9", "b/!t+|"];

  test.each([
    ["set(1)/t-*", ["set(1)/t-0"]],
    ["s*(1)/t-?", ["set(1)/t-0"]],
    ["set[1]/t-*", ["set[1]/t-0"]],
    ["set[0-9]/*", ["set1/t-0"]],
    ["set1/.*", ["set1/.t-1"]],
    ["{a,b}/t*", ["{a,b}/t-0"]],
    ["{a/deep,set1}/t*", ["a/deep/t-9", "set1/t-0"]],
    ["*/t(0)", ["a/t(0)"]],
    ["b/!*+|", ["b/!t+|"]],
    ["a/**", ["a/deep/t-9", "a/t(0)"]],
    ["**/**/t-9", ["a/deep/t-9"]],
    ["a/d*", ["a/deep/t-9"]],
  ])("%s", async (pattern, expected) => {
    expect(await shardsIn(tree(files), pattern)).toEqual(expected);
  });

  test("a folder that is matched among files is named, unless the glob enters it", async () => {
    const options = listening();
    const root = tree(files);
    await shardsIn(root, "a/**", options);
    expect(await shardsIn(root, "a/*", options)).toEqual(["a/t(0)"]);
    expect(options.warnings).toMatchObject([{ code: "left-out", file: `${root}/a/deep` }]);
  });

  test("`..` after a link leads where the system says", async () => {
    expect(await shardsIn(tree(files, { link: "a/deep" }), "link/../t*")).toEqual(["link/../t(0)"]);
  });
});

describe("walking a folder", () => {
  test("links are followed, and loops are not", async () => {
    const root = tree(["logs/run/f", "outside/g"], {
      "logs/latest": "run",
      "logs/run/self": ".",
      "logs/run/top": "../..",
      "logs/out": "../outside",
      "outside/back": "../logs",
    });
    const options = listening();
    expect(namesOf(await openDirectory(join(root, "logs"), options))).toEqual(["latest/f", "out/g", "run/f"]);
    expect(options.warnings).toEqual([]);
  });

  test("folders that all link to each other are walked in few steps", async () => {
    const folders = [..."abcdefghijkl"];
    const links = folders.flatMap((from) => folders.map((to) => [`${from}/${to}`, `../${to}`]));
    const root = tree(["a/file"], Object.fromEntries(links));
    expect(namesOf(await openDirectory(root))).toContain("a/file");
  });

  test("odd names are listed, and what cannot be read is warned of", async () => {
    const root = tree(["run\r/f", "line\nbreak", "\ufffd"], { broken: "nowhere", loop: "loop" });
    mkdirSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from("caf\xe9", "latin1")]));
    const options = listening();
    expect(namesOf(await openDirectory(root, options))).toEqual(["line\nbreak", "run\r/f", "\ufffd"]);
    expect(options.warnings.map(({ code, message }) => `${code} ${message}`).sort()).toEqual([
      "unreadable-file broken: cannot be read: the link leads nowhere",
      "unreadable-file caf\ufffd: cannot be read: its name is not UTF-8",
      "unreadable-file loop: cannot be read: too many symbolic links encountered",
    ]);
  });

  test("what cannot be read is an error if nobody hears of it, unless it is hidden", async () => {
    await expect(openDirectory(tree(["a"], { run: "nowhere" }))).rejects.toThrow(/run: cannot be read.*onWarning/);
    expect(namesOf(await openDirectory(tree(["a"], { ".#a": "nowhere" })))).toEqual(["a"]);
  });

  test("a folder or a link that is removed during the listing is no fault", async () => {
    const root = tree(["kept", "run/f"], { broken: "nowhere", link: "kept" });
    const heard = [];
    // The first warning comes after the root's names were read, and before the others are looked at.
    const onWarning = ({ file }) => {
      heard.push(file);
      for (const name of ["link", "run"]) rmSync(join(root, name), { recursive: true, force: true });
    };
    expect(namesOf(await openDirectory(root, { onWarning }))).toEqual(["kept"]);
    expect(heard).toEqual(["broken"]);
  });

  test("a signal stops it", async () => {
    await expect(openDirectory(tree(["a"]), { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});

describe("a folder of shards", () => {
  test("markers, checksums and hidden files are skipped in silence", async () => {
    const clutter = ["_SUCCESS", ".part-0.crc", "part-0.md5", "SHA256SUMS", "._part-0", "_temporary/0/part-2"];
    const root = tree(["part-0", "day=2/part-1.gz", "_a.tfrecord", ...clutter]);
    const options = listening();
    expect(await shardsIn(root, "", options)).toEqual(["_a.tfrecord", "day=2/part-1.gz", "part-0"]);
    expect(options.warnings).toEqual([]);
    expect(await openShards(pathToFileURL(root))).toHaveLength(3);
  });

  test("a description of the data is left out with a warning, unless there is nothing else", async () => {
    const options = listening();
    const root = tree(["tfds/a.tfrecord", "tfds/features.json", "rows/a.json"]);
    expect(await shardsIn(root, "tfds", options)).toEqual(["tfds/a.tfrecord"]);
    expect(await shardsIn(root, "rows", options)).toEqual(["rows/a.json"]);
    expect(options.warnings).toMatchObject([{ code: "left-out", message: expect.stringContaining("features.json") }]);
  });

  test("a table is data beside a compressed one", async () => {
    expect(await shardsIn(tree(["a.csv", "b.csv.gz", "README.md"]), "")).toEqual(["a.csv", "b.csv.gz"]);
  });

  test("a missing shard is warned of, and a folder with no data is refused", async () => {
    const options = listening();
    const root = tree(["some/a-00000-of-00003.gz", "some/a-00002-of-00003.gz", "none/_SUCCESS"]);
    expect(await shardsIn(root, "some", options)).toHaveLength(2);
    expect(options.warnings).toMatchObject([{ code: "unreadable-file", file: `${root}/some/a-00001-of-00003.gz` }]);
    await expect(shardsIn(root, "none")).rejects.toThrow("none: the folder has no data files");
  });
});

describe("shard sets", () => {
  const shards = (count, numbers, suffix = "") => numbers.map((n) => `t-0000${n}-of-0000${count}${suffix}`);

  test.each(["", "t@4", "t-*", "*-of-00004", "**/t-?????-of-*", "t-0000[1-3]-*"])(
    "a missing shard is an error for %j",
    async (pattern) => {
      await expect(shardsIn(tree(shards(4, [0, 1, 3])), pattern)).rejects.toThrow(/t-00002-of-00004: .*missing/);
    },
  );

  test.each([
    ["t-0000[01]-*", [0, 1]],
    ["t-00003*", [3]],
    ["t-0000{0,3}-of-00004", [0, 3]],
  ])("%s picks some shards", async (pattern, picked) => {
    expect(await shardsIn(tree(shards(4, [0, 1, 3])), pattern)).toEqual(shards(4, picked));
  });

  test("a set may count from 1", async () => {
    expect(await shardsIn(tree(shards(2, [1, 2])), "")).toHaveLength(2);
  });

  test.each([
    ["another count", shards(1, [0])],
    ["another compression", shards(2, [0, 1], ".gz")],
  ])("a set of the same name with %s is never read with it", async (_, others) => {
    const root = tree([...shards(2, [0, 1]), ...others]);
    for (const pattern of ["", "t-*"])
      await expect(shardsIn(root, pattern, listening())).rejects.toThrow("two shard sets");
    expect(await shardsIn(root, "t@2")).toEqual(shards(2, [0, 1]));
  });

  test("sets of one name in two folders are different sets", async () => {
    expect(await shardsIn(tree(["a/t-00000-of-00001", ...shards(2, [0, 1])]), "")).toHaveLength(3);
  });
});
