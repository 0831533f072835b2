import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, test } from "vitest";
import { bin, tfproto } from "../support/cli.js";
import { docExamples, docPages, expectedLines, runExample, runShell, sampleFolder } from "../support/docs.js";
import { root } from "../support/helpers.js";

const examples = docExamples();

// The examples block this process, so the server that some of them call has one of its own.
beforeAll(async () => {
  const start = `const { startServingMock } = await import("./tests/support/serving-mock.ts");
    console.log((await startServingMock()).address);`;
  const server = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", start], { cwd: root });
  [process.env.SERVING] = await once(createInterface({ input: server.stdout }), "line");
  return () => server.kill();
});

test.each(examples.filter(({ language }) => language === "js"))("$place prints what its comments say", (example) => {
  const { status, stdout, stderr } = runExample(example);
  expect(status, stderr).toBe(0);
  const expected = expectedLines(example.code);
  expect(expected).not.toEqual([]);
  expect(stdout.trimEnd().split("\n")).toEqual(expected);
});

test.each(examples.filter(({ language }) => language === "console"))("$place prints what it shows", ({ code }) => {
  const folder = sampleFolder();
  for (const step of code.split(/^\$ /m).slice(1)) {
    const [command, ...shown] = step.trimEnd().split("\n");
    // An ellipsis stands for any text.
    const parts = shown.join("\n").split("…");
    const pattern = new RegExp(`^${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*")}$`, "s");
    expect(runShell(`${command} 2>&1`, folder).stdout.trimEnd(), command).toMatch(pattern);
  }
});

async function firstLine(command, cwd) {
  const child = spawn(process.execPath, [bin, ...command.trim().split(" ").slice(1)], { cwd });
  for await (const line of createInterface({ input: child.stdout })) {
    child.kill();
    return line;
  }
}

test("each command's help has examples, and they run", async () => {
  const folder = sampleFolder();
  const commands = Array.from(tfproto("--help").out.matchAll(/^ {2}(\w+) \[/gm), ([, name]) => name).filter(
    (name) => name !== "help",
  );
  expect(commands).toContain("cat");
  for (const name of commands) {
    const lines = tfproto([name, "--help"]).out.match(/^ {2}tfproto .*/gm);
    expect(lines.length).toBeGreaterThan(0);
    for (const line of lines) {
      // The server runs until it is stopped, and a fixed port may be in use.
      if (name === "view") expect(await firstLine(line.replace(/--port \d+/, "--port 0"), folder)).toMatch(/^http:/);
      else expect(runShell(line, folder), line).toMatchObject({ status: 0 });
    }
  }
});

test.each(docPages())("%s has no broken link", (page) => {
  const links = Array.from(
    readFileSync(join(root, page), "utf8").matchAll(/\]\((?!http|#)([^)#]+)/g),
    ([, target]) => target,
  );
  expect(links.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});
