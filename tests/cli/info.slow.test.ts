// Small files that stand for more objects than the heap holds.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { concat, fixture, fromHex } from "../support/helpers.js";

const repeat = (unit) => Buffer.alloc(12e6, unit);
const graph = fixture("graphs/frozen.pb");
const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=200" };

test.each([
  ["unknown fields", "functions", () => repeat(8)],
  ["empty nodes", "functions", () => repeat(fromHex("0a00"))],
  ["a graph, then empty nodes", "functions", () => concat(graph, repeat(fromHex("0a00")))],
  ["a graph, then unknown fields", "functions", () => concat(graph, repeat(0x78))],
  ["named nodes", "functions", () => repeat(fromHex("0a060a0161120141"))],
  ["text nodes", "functions", () => repeat('node{op:"A"}')],
  ["JSON nodes", "functions", () => Buffer.from(`{"node":[${repeat("{},")}{"op":"A"}]}`)],
  ["empty instructions", "hlo", () => concat(fixture("hlo/optimized.module.binpb"), repeat(fromHex("1a0412001200")))],
])(
  "%s abort neither info nor %s",
  (_, command, make) => {
    const input = gzipSync(make());
    expect([0, 1]).toContain(tfproto("info", { input, env }).status);
    expect(tfproto(`${command} -`, { input, env })).toMatchObject({
      status: 1,
      err: expect.stringMatching(/^tfproto: /),
    });
  },
  60_000,
);
