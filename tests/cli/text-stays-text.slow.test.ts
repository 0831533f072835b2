import { createEventWriter } from "tfproto/node";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { tempDir } from "../support/temp-dir.js";

test("a tag stays text in a spreadsheet and a terminal", async () => {
  const dir = tempDir();
  const writer = createEventWriter(dir);
  for (const tag of ['=HYPERLINK("x"),1', "\x1b[2J\x9b\u202e"]) await writer.scalar(tag, -1, -2, { wallTime: 3 });
  await writer.close();
  expect(tfproto(["scalars", dir, "--csv"]).lines).toEqual([
    "run,tag,step,wallTime,value",
    ".,\\u001b[2J\\u009b\\u202e,-2,3,-1",
    `.,"'=HYPERLINK(""x""),1",-2,3,-1`,
  ]);
  for (const args of [
    ["scalars", dir],
    ["scalars", dir, "--json"],
    ["info", dir],
    ["info", dir, "--json"],
    ["cat", `${dir}/*`],
    ["cat", `${dir}/*`, "--to", "text"],
  ]) {
    const { out } = tfproto(args);
    expect(out).toContain("[2J");
    expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});
