// Live prost and protobuf-java programs, built from proto/, at the other end of real pipes.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import * as tfproto from "tfproto";
import { beforeAll, describe, expect, test } from "vitest";
import { arbitraryMessage } from "../support/arbitrary.js";
import { CENTRAL, classesFor, reference } from "../support/classes.js";
import { collect, concat, fromHex, root } from "../support/helpers.js";
import { schemaOf } from "../support/schemas.js";
import { debianPackages, onPath, run } from "../support/tools.js";

const work = join(root, ".cache/interop");
const protoRoot = join(root, "proto");
const withImports = (file) => [file.proto.name, ...file.dependencies.flatMap(withImports)];
const protoFiles = [...new Set(Object.values(CENTRAL).flatMap((name) => withImports(reference.getMessage(name).file)))];
const installed = (name, pattern) => run("dpkg", ["-L", name]).match(pattern)[0];
const commands = {};

function buildProst() {
  debianPackages(
    "librust-prost-dev",
    "librust-prost-derive-dev",
    "librust-prost-build-dev",
    ...(onPath("cargo") ? [] : ["cargo"]),
  );
  const crate = join(work, "prost");
  cpSync(join(root, "tests/interop/prost"), crate, { recursive: true });
  const registry = installed("librust-prost-dev", /^.*cargo\/registry$/m);
  const config = [
    "--config",
    'source.crates-io.replace-with="debian"',
    "--config",
    `source.debian.directory="${registry}"`,
  ];
  run("cargo", ["build", "--offline", "--target-dir", "target", ...config], {
    cwd: crate,
    env: { ...process.env, PROTO_ROOT: protoRoot, PROTO_FILES: protoFiles.join(" ") },
  });
  return (typeName) => [join(crate, "target/debug/peer"), typeName];
}

function buildJava() {
  debianPackages("libprotobuf-java", ...(onPath("javac") ? [] : ["default-jdk-headless"]));
  const folder = join(work, "java");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  run("protoc", ["-I", protoRoot, `--java_out=${folder}`, ...protoFiles]);
  const filesIn = (suffix) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(suffix));
  const classPath = `${installed("libprotobuf-java", /^.*java\/protobuf\.jar$/m)}:${folder}`;
  run(
    "javac",
    [
      "-nowarn",
      "-encoding",
      "UTF-8",
      "-cp",
      classPath,
      "-d",
      ".",
      ...filesIn(".java"),
      join(root, "tests/interop/java/Peer.java"),
    ],
    { cwd: folder },
  );
  return (typeName) => {
    const file = filesIn(".class").find((name) => new RegExp(`[/$]${typeName.split(".").pop()}\\.class$`).test(name));
    return ["java", "-cp", classPath, "Peer", file.slice(0, -".class".length).replaceAll("/", ".")];
  };
}

beforeAll(() => {
  debianPackages("protobuf-compiler", "libprotobuf-dev");
  Object.assign(commands, { prost: buildProst(), java: buildJava() });
});

/** Sends messages to a peer while `read` takes its answers. */
async function exchange(peer, T, mode, messages, read = (stdout) => collect(tfproto.readDelimitedStream(T, stdout))) {
  const [command, ...args] = commands[peer](T.typeName);
  const child = spawn(command, [...args, mode], { stdio: ["pipe", "pipe", "inherit"] });
  const sending = tfproto.writeDelimitedStream(T, messages, child.stdin).then(() => child.stdin.end());
  const [answers, [status]] = await Promise.all([read(child.stdout), once(child, "exit"), sending]);
  expect(status).toBe(0);
  return answers;
}

describe.each(["prost", "java"])("%s", (peer) => {
  describe.each(Object.values(CENTRAL))("%s", async (typeName) => {
    const { full: T } = await classesFor(typeName);
    // The peers lose a singular −0, which the last test shows.
    const messages = fc.sample(arbitraryMessage(schemaOf(T), { accept: (value) => !Object.is(value, -0) }), {
      seed: 7,
      numRuns: 400,
    });

    test("reads our stream, and readDelimitedStream reads its own", async () => {
      expect(await exchange(peer, T, "echo", messages)).toEqual(messages);
    });

    test("parseDelimitedFrom reads its stream to a clean end", async () => {
      const read = (stdout) => {
        const input = new tfproto.ByteInput(stdout);
        return Promise.all([...messages, null].map(() => tfproto.parseDelimitedFrom(T, input)));
      };
      expect(await exchange(peer, T, "echo", messages, read)).toEqual([...messages, null]);
    });

    test("merges as we do", async () => {
      const pairs = messages.filter((_, i) => i % 2 === 0).map((first, i) => [first, messages[2 * i + 1]]);
      const theirs = await exchange(peer, T, "merge", messages);
      expect(pairs.map(([a, b]) => tfproto.merge(T, T.clone(a), b))).toEqual(theirs);
      const framed = pairs.map(([a, b]) => {
        const target = T.clone(a);
        tfproto.mergeLengthDelimited(T, target, tfproto.encodeLengthDelimited(T, b));
        return target;
      });
      expect(framed).toEqual(theirs);
    });
  });
});

test("the documented differences are real: prost drops unknown fields, and both lose a −0 in a merge", async () => {
  const { full: T } = await classesFor("xla.OpMetadata");
  const speedup = (relativeSpeedup) => T.create({ profileInfo: { relativeSpeedup } });
  const pair = [speedup(1.5), T.fromBinary(concat(T.toBinary(speedup(-0)), fromHex("980601")))];
  const facts = ({ profileInfo, $unknown }) => [profileInfo.relativeSpeedup, $unknown?.length];
  expect(facts((await exchange("prost", T, "merge", pair))[0])).toEqual([0, undefined]);
  expect(facts((await exchange("java", T, "merge", pair))[0])).toEqual([1.5, 1]);
  expect(facts(tfproto.merge(T, ...pair))).toEqual([-0, 1]);
});
