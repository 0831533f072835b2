// The command among the things that a shell gives it: descriptors, links, limits, signals and other users' files.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openShards } from "tfproto/node";
import { readRecords } from "tfproto/tfrecord";
import { describe, expect, test, vi } from "vitest";
import { bin } from "../support/cli.js";
import { collect, fixture, fixturePath, utf8 } from "../support/helpers.js";
import { exampleFile, recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

/** The index of `in`, whose records have 5, 0, 5 and 0 bytes. */
const INDEX = "0 21\n21 16\n37 21\n58 16\n";
const isRoot = process.getuid() === 0;
/** Root may read and write anything, so permissions are tried as `nobody`. */
const asUser = isRoot ? { uid: 65534, gid: 65534 } : {};

/** A folder that holds the record files `in` and `examples`, and a shell to run there. */
function workplace() {
  const cwd = tempDir();
  chmodSync(cwd, 0o777);
  copyFileSync(fixturePath("tfrecord/empty_record.tfrecord"), join(cwd, "in"));
  copyFileSync(fixturePath("tfrecord/examples.tfrecord"), join(cwd, "examples"));
  const prelude = `tfproto() { "${process.execPath}" "${bin}" "$@"; }; `;
  return {
    cwd,
    at: (name) => join(cwd, name),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    sh: (script, options) => spawnSync("sh", ["-c", prelude + script], { cwd, encoding: "utf8", ...options }),
  };
}

describe("-o", () => {
  test.each([
    "tfproto index in -o /dev/stdout >> out",
    "tfproto index in -o /dev/stderr 2>> out",
    "tfproto index in -o /dev/fd/3 3>> out",
    "ln -s /dev/stdout link; tfproto index in -o link >> out",
    "tfproto index in -o /dev/fd/3 3>&1 | cat >> out",
    "mkfifo pipe; tfproto index in -o pipe & cat pipe >> out",
    "tfproto index < in >> out",
  ])("%s appends", (script) => {
    const { sh, read } = workplace();
    expect(sh(`echo old > out; ${script}`)).toMatchObject({ status: 0, stderr: "" });
    expect(read("out")).toBe(`old\n${INDEX}`);
  });

  test.each([
    "tfproto index in -o ./in",
    "ln -s in link; tfproto index in -o link",
    "ln in twin; tfproto index in -o twin",
    "tfproto index -o in < in",
    "tfproto index in >> in",
    "tfproto split in --into in=1 --into b=1",
  ])("%s is refused", (script) => {
    const { sh, at } = workplace();
    expect(sh(script)).toMatchObject({ status: 2, stderr: expect.stringContaining("overwrite this input") });
    expect(new Uint8Array(readFileSync(at("in")))).toEqual(fixture("tfrecord/empty_record.tfrecord"));
  });

  test.each([
    ["tfproto index in -o no/out", "no/out: no such file or directory"],
    ["tfproto index in -o new/", "new/: is a directory"],
    ["tfproto index in -o .", ".: is a directory"],
    ["ln -s loop loop; tfproto index in -o loop", "loop: too many symbolic links encountered"],
    ["tfproto index in -o /dev/full", "/dev/full: no space left on device"],
    ["tfproto index in > /dev/full", "<stdout>: no space left on device"],
    ["ulimit -f 1; tfproto cat examples > out", "<stdout>: file too large"],
  ])("%s fails", (script, message) => {
    expect(workplace().sh(script)).toMatchObject({ status: 1, stderr: `tfproto: ${message}\n` });
  });

  test("a write that fails leaves the old file, and nothing beside it", () => {
    const { sh, read, cwd } = workplace();
    expect(sh("echo old > out.json; ulimit -f 1; tfproto cat examples -o out.json").status).toBe(1);
    expect([read("out.json"), readdirSync(cwd)]).toEqual(["old\n", ["examples", "in", "out.json"]]);
  });

  test("a reader that stops early is no failure", () => {
    const script = `for i in $(seq 2000); do cat examples; done > big; { tfproto index big; echo $? >&2; } | head -1`;
    expect(workplace().sh(script).stderr).toBe("0\n");
  });

  test("a read-only file is refused, and a writable file in a read-only folder is written", () => {
    const { sh, at, read } = workplace();
    mkdirSync(at("locked"));
    writeFileSync(at("locked/out"), "old");
    writeFileSync(at("kept"), "old", { mode: 0o444 });
    chmodSync(at("locked/out"), 0o666);
    chmodSync(at("locked"), 0o555);
    const { stderr } = sh("for out in kept locked/new locked/out; do tfproto index in -o $out; done", asUser);
    chmodSync(at("locked"), 0o755);
    expect(stderr).toBe("tfproto: kept: permission denied\ntfproto: locked/new: permission denied\n");
    expect([read("kept"), read("locked/out")]).toEqual(["old", INDEX]);
  });

  test.runIf(isRoot)("another user's file keeps its owner", () => {
    const { sh, at, read } = workplace();
    sh("touch theirs roots; chown 65534:65534 theirs; chmod 666 roots; tfproto index in -o theirs");
    sh("tfproto index in -o roots", asUser);
    expect(["theirs", "roots"].map((name) => [statSync(at(name)).uid, read(name)])).toEqual([
      [65534, INDEX],
      [0, INDEX],
    ]);
  });
});

describe("an output among several inputs", () => {
  test.each(["data", "'data/*'", "data/*"])("merging %s twice does not double the data", (inputs) => {
    const { sh } = workplace();
    const merge = `tfproto cat ${inputs} -o data/all.tfrecord`;
    const { status, stderr } = sh(`tfproto cat examples -o data/a@2 && ${merge} && ${merge}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining("all.tfrecord: the output is also one of the 3")]);
    expect(sh("tfproto verify data/all.tfrecord").stdout).toContain("20 records");
  });
});

describe("a set that is being replaced", () => {
  /** Kills the process just before its Nth step that changes a file by name or in place. */
  const KILLER = `import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    let steps = 0;
    for (const name of ["renameSync", "writeSync", "ftruncateSync"]) {
      const real = fs[name];
      fs[name] = (...args) => {
        const isStep = name !== "writeSync" || typeof args[4] === "number";
        if (isStep && ++steps === Number(process.env.STEP)) process.kill(process.pid, "SIGKILL");
        return real(...args);
      };
    }
    syncBuiltinESMExports();`;

  test.each([
    ["by renaming", ""],
    ["in place", "cp -l d/* links;"],
  ])("%s never reads as a mixture, wherever the process is killed", async (_, link) => {
    const { sh, at } = workplace();
    writeFileSync(at("killer.mjs"), KILLER);
    writeFileSync(at("old"), await recordFile(Array(4).fill(utf8("old"))));
    writeFileSync(at("new"), await recordFile(Array(6).fill(utf8("new"))));
    sh("tfproto cat old -o first/s@2");
    const outcomes = new Set();
    for (let step = 1, status = 1; status !== 0 && step < 20; step++) {
      const replace = `export STEP=${step} NODE_OPTIONS=--import=./killer.mjs; tfproto cat new -o d/s@2`;
      ({ status } = sh(`rm -rf d links; mkdir links; cp -r first d; ${link} ${replace}`));
      const read = async () => collect(readRecords(await openShards(at("d/s@2"))));
      outcomes.add(
        await read().then(
          (records) => Buffer.concat(records).toString(),
          () => "refused",
        ),
      );
    }
    expect([...outcomes]).toEqual(["old".repeat(4), "refused", "new".repeat(6)]);
  });
});

describe("split", () => {
  test("a part's pipe that closes early is a failure, because the other part is lost", () => {
    const { sh, cwd } = workplace();
    const split = "{ tfproto split big --into -=1 --into b=1; echo $? >&2; } | head -c 1";
    const { stderr } = sh(`for i in $(seq 500); do cat examples; done > big; ${split}`);
    expect(stderr).toMatch(/pipe was closed early.*\n1\n$/);
    expect(readdirSync(cwd)).toEqual(["big", "examples", "in"]);
  });

  test("--by decodes no other feature", async () => {
    const { sh, at } = workplace();
    writeFileSync(at("volumes"), await exampleFile([{ user: 7n, voxels: new Int8Array(3e6) }]));
    const split = "export NODE_OPTIONS=--max-old-space-size=64; tfproto split volumes --into a=1 --into b=1 --by";
    expect(sh(`${split} user`).status).toBe(0);
    expect(sh(`${split} voxels`)).toMatchObject({ status: 1, stderr: expect.stringContaining("(record 0)") });
  });

  test.each([
    ["--into a=1", 2, "at least twice"],
    ["--into a --into b=1", 2, "a name and a share"],
    ["--into a=0 --into b=1", 2, "above zero"],
    ["--into a=1 --into ./a=1", 2, "a and ./a are the same file"],
    ["--into a.csv=1 --into b=1", 2, "only TFRecord"],
    ["--into a.zst=1 --into b=1", 2, "cannot write .zst"],
    ["--into a@0=1 --into b=1", 2, "from 1 to 99999"],
    ["--into a=1 --into b=1 --seed 4294967296", 2, "at most 4294967295"],
    ["--into a=1 --into no/b=1", 1, "no/b: no such file"],
    ["--into a=1 --into /dev/full=1", 1, "no space left"],
    ["--into a=1 --into b=1 --by idd", 1, 'examples: record 0 has no feature "idd"; did you mean id'],
  ])("%s writes nothing", (flags, status, message) => {
    const { sh, cwd } = workplace();
    expect(sh(`tfproto split examples ${flags}`)).toMatchObject({ status, stderr: expect.stringContaining(message) });
    expect(readdirSync(cwd)).toEqual(["examples", "in"]);
  });

  test("the seed that is shown makes the same split again, from a pipe too", () => {
    const { sh } = workplace();
    const [seed] = /--seed \d+/.exec(sh("tfproto split examples --into a=1 --into b=1").stderr);
    expect(sh(`gzip < examples | tfproto split --into -=50% --into d=50% ${seed} | cmp - a && cmp b d`).status).toBe(0);
  });

  test("there may be more shards than open files", async () => {
    const { sh, at } = workplace();
    writeFileSync(at("many"), await recordFile(Array(8000).fill(new Uint8Array(3000))));
    const { stdout } = sh("ulimit -n 64; tfproto split many --into out/a@2000=1 --into out/b=1 && tfproto verify out");
    expect(stdout).toContain("2001 files, 0 bad, 8000 good records");
  });

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s leaves no file", async (signal) => {
    const cwd = tempDir();
    const child = spawn(process.execPath, [bin, "split", "--into", "a@2=1", "--into", "b=1"], { cwd });
    await vi.waitFor(() => expect(readdirSync(cwd)).toHaveLength(3), 30_000);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe("inputs", () => {
  test("verify reports a folder that may not be read, and checks the rest", () => {
    const { sh, at } = workplace();
    sh("mkdir -p data/open data/locked; cp in data/open; cp in data/locked; chmod 0 data/locked");
    const results = ["data", "'data/*/i*'"].map((pattern) => sh(`tfproto verify ${pattern}`, asUser));
    chmodSync(at("data/locked"), 0o755);
    for (const result of results) {
      expect(result).toMatchObject({
        status: 1,
        stdout: "BAD  data/locked  0 good records\nok   data/open/in  4 records\n2 files, 1 bad, 4 good records\n",
        stderr: "tfproto: data/locked: cannot be read: permission denied\n",
      });
    }
  });

  test.each(["cat", "stats", "verify", "info"])("%s takes a folder of shards, and passes over its markers", (name) => {
    const { sh } = workplace();
    const alone = sh(`mkdir d; cp examples d/part-00000; tfproto ${name} d/part-00000`);
    const { status, stdout, stderr } = sh(`touch d/_SUCCESS d/.part-00000.crc d/MD5SUMS; tfproto ${name} d`);
    expect([status, stdout, stderr]).toEqual([0, alone.stdout, ""]);
  });

  test("a glob may match 130,000 files", () => {
    const { sh, at } = workplace();
    for (let i = 0; i < 130_000; i++) writeFileSync(at(`s${i}`), "");
    expect(sh("tfproto verify 's*' | tail -1").stdout).toBe("130000 files, 0 bad, 0 good records\n");
  });
});
