// `cat` as someone who prepares a data set uses it: plain rows, shuffling and shards.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bin } from "../support/cli.js";
import { fixturePath } from "../support/helpers.js";
import { exampleFile, recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

/** Runs a shell script among some sample files, and the `files` that are given. */
function sh(script, files = {}) {
  const cwd = tempDir();
  for (const name of ["examples", "sequences"]) copyFileSync(fixturePath(`tfrecord/${name}.tfrecord`), join(cwd, name));
  copyFileSync(fixturePath("datasets/pets.csv"), join(cwd, "pets.csv"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const prelude = `set -e; tfproto() { "${process.execPath}" "${bin}" "$@"; }; `;
  return spawnSync("sh", ["-c", prelude + script], { cwd, encoding: "utf8" });
}

const numbered = (count) => exampleFile(Array.from({ length: count }, (_, n) => ({ n: BigInt(n) })));

describe("plain rows", () => {
  test.each(["a.csv", "A.TSV", "a.csv.gz", "a@1.tsv.gz"])("records go to %s and back", (name) => {
    const script = `tfproto cat examples -o ${name}; tfproto cat ${name} -o b.tfrecord`;
    const { status, stderr } = sh(
      `${script}; tfproto cat examples --to rows > 1; tfproto cat b.tfrecord --to rows | cmp - 1`,
    );
    expect([status, stderr]).toEqual([
      0,
      "tfproto: kinds chosen from all the rows: embedding: float, id: int64, label: string\n",
    ]);
  });

  test("SequenceExamples go to rows and back, through a pipe", () => {
    const script = "tfproto cat sequences --to rows | tee 1 | tfproto cat --from rows -o b.tfrecord";
    expect(sh(`${script}; tfproto cat b.tfrecord --to rows | cmp - 1`).status).toBe(0);
  });

  test("a feature that a table lacks is refused before any row is printed", () => {
    const { status, stdout } = sh("tfproto cat pets.csv --features nmae --to rows");
    expect([status, stdout]).toEqual([2, ""]);
  });

  test("split says how to convert a table", () => {
    const { status, stderr } = sh("tfproto split pets.csv --into a=1 --into b=1");
    expect([status, stderr]).toEqual([2, expect.stringContaining("convert it first, with cat -o NAME.tfrecord")]);
  });

  test("the kinds come from all the files, and a named pipe is read once", () => {
    const script = "mkfifo b.csv; printf 'x\\n0.5\\n' > b.csv & tfproto cat a.csv b.csv --to rows";
    expect(sh(script, { "a.csv": "x\n1\n" }).stdout).toBe('{"x":1.0}\n{"x":0.5}\n');
  });

  test("--features picks and orders, in any format, and narrows the spec", () => {
    const spec = '{"id":{"kind":"string"},"absent":{"kind":"float"}}';
    expect(sh("tfproto cat pets.csv --features name,id --spec s --to rows -n 1", { s: spec }).stdout).toBe(
      '{"name":"Biscuit","id":"1"}\n',
    );
    expect(sh("tfproto cat examples --features label --to tfrecord -n 1 | tfproto cat").stdout).toBe(
      '{"features":{"feature":{"label":{"bytesList":{"value":["ZG9n"]}}}}}\n',
    );
  });

  test("--where may test a feature that is not picked, and a table's numbers as they are written", () => {
    const files = { "a.csv": "id,time\n1,1700000000.25\n2,1700000000.5\n" };
    expect(sh("tfproto cat a.csv --where 'time>1700000000.3' --to csv", files).stdout).toBe(
      "id,time\n2,1700000000.5\n",
    );
    expect(sh("tfproto cat pets.csv --where weight=4 --features id --to tfrecord | tfproto cat --to rows").stdout).toBe(
      '{"id":2}\n',
    );
  });

  test("--names and --kind read a table with no header", () => {
    const script = "tfproto cat a.csv --names 'zip,a=b' --kind zip=string --kind a=b=float --to rows";
    expect(sh(script, { "a.csv": "10115,1\n,2\n" }).stdout).toBe('{"a=b":1.0,"zip":"10115"}\n{"a=b":2.0}\n');
  });

  test("a file's header has even the feature of its last record", async () => {
    const late = await exampleFile([...Array(2000).fill({ a: 1n }), { b: "x" }]);
    expect(sh("tfproto cat late --to csv | sed -n '1,2p;$p'", { late }).stdout).toBe("a,b\n1,\n,x\n");
  });

  test("the rows before damage are printed, and --recover warns once", () => {
    const damaged = fixturePath("tfrecord/damaged/bad_data_crc.tfrecord");
    expect(sh(`tfproto cat ${damaged} --to csv --features id`)).toMatchObject({ status: 1, stdout: "id\n0\n" });
    expect(sh(`tfproto cat ${damaged} --to csv --recover`).stderr.match(/skipped/g)).toHaveLength(1);
  });

  test("records named .csv are still records, and a folder's README is not a table", () => {
    expect(sh("cp examples a.csv; tfproto cat a.csv --to csv --features id -n 1").stdout).toBe("id\n0\n");
    const script = "mkdir d; cp pets.csv d; echo hello > d/README.md; tfproto cat d --to csv --features id -n 1";
    expect(sh(script).stdout).toBe("id\n1\n");
  });

  test.each([
    ["r.jsonl -o a.tfrecord", 2, "--from rows if it holds plain rows"],
    ["r.jsonl --type Example", 1, "if it holds plain rows, give --from rows"],
    ["< pets.csv", 2, "--from csv if it is a table"],
    ["pets.csv examples", 2, "pets.csv holds plain rows, and examples is not named so"],
    ["pets.csv --type GraphDef", 2, "leave out --type"],
    ["pets.csv --spec r.jsonl", 2, 'r.jsonl: cannot use the spec: feature "id"'],
    ["pets.csv --features nmae", 2, 'has a feature "nmae"; did you mean name?'],
    ["pets.csv --kind nmae=string", 2, 'no row has a feature "nmae"; did you mean name?'],
    ["pets.csv --kind name=text", 2, "The kinds are int64"],
    ["examples --kind id=string", 2, "--kind is only for reading plain rows"],
    ["sequences -o a.csv", 2, "give --to rows"],
    [`${fixturePath("messages/function_def.json")} -t FunctionDef --to rows`, 2, "only Examples have plain rows"],
    ["examples --seed 1", 2, "--seed is only for --shuffle"],
    ["r.jsonl --from rows -o r.jsonl", 2, "would replace this input by json"],
  ])("cat %s is refused", (args, status, message) => {
    const result = sh(`tfproto cat ${args}`, { "r.jsonl": '{"id":1}\n' });
    expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });
});

describe("--shuffle and NAME@N", () => {
  const numbersIn = ({ stdout }) => stdout.trim().split("\n").slice(1).map(Number);

  test("a seed gives one order in every format, and the limit comes after it", async () => {
    const files = { in: await numbered(500) };
    const order = numbersIn(sh("tfproto cat in --shuffle --seed 7 --to csv", files));
    expect(order.toSorted((a, b) => a - b)).toEqual([...Array(500).keys()]);
    expect(order.filter((n, at) => n === at).length).toBeLessThan(10);
    const copied = sh("tfproto cat in --shuffle --seed 7 -n 20 --to tfrecord | tfproto cat --to csv", files);
    expect(numbersIn(copied)).toEqual(order.slice(0, 20));
    expect(numbersIn(sh("tfproto cat in --shuffle --seed 8 --to csv", files))).not.toEqual(order);
  });

  test("shards take turns, and a set may be shuffled in place", async () => {
    const script = "tfproto cat in -o d/s@3.gz; tfproto cat d/s@3 --to csv > 1; gzip -t d/s-00002-of-00003.gz; cat 1";
    const files = { in: await numbered(5) };
    expect(numbersIn(sh(script, files))).toEqual([0, 3, 1, 4, 2]);
    const again = sh("tfproto cat in -o s@2; tfproto cat s@2 --shuffle -o s@2; tfproto cat s@2 --to csv", files);
    expect(numbersIn(again).sort()).toEqual([0, 1, 2, 3, 4]);
  });

  test("a failure leaves no shard", () => {
    const { stdout } = sh("head -c 200 examples > cut; tfproto cat cut --shuffle -o d/s@2 || ls -A d");
    expect(stdout).toBe("");
  });

  test("Ctrl-C during a shuffle that has spilled leaves no file", async () => {
    const cwd = tempDir();
    const TMPDIR = join(cwd, "temporary");
    mkdirSync(TMPDIR);
    const child = spawn(process.execPath, [bin, "cat", "--shuffle", "-o", "s@2"], { cwd, env: { TMPDIR } });
    const records = await recordFile(Array(80).fill(new Uint8Array(1 << 20)));
    await new Promise((resolve) => child.stdin.write(records, resolve));
    expect(readdirSync(cwd)).toHaveLength(3);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(readdirSync(cwd, { recursive: true })).toEqual(["temporary"]);
  });
});
