import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { XSpace } from "tfproto/mini/tensorflow/profiler";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture, fixtureJson, fixturePath } from "../support/helpers.js";
import { planeOf, withoutDerived } from "../support/profiles.js";
import { tempDir } from "../support/temp-dir.js";

const { opStats } = fixtureJson("profiles/cpu.expected.json");

test("prints the ops that took longest", () => {
  expect(tfproto("profile profiles/cpu.xplane.pb --top 2 --json").json()).toEqual(
    opStats.slice(0, 2).map(({ on: _, ...row }) => ({ plane: "/host:CPU", module: null, ...row })),
  );
  const { lines } = tfproto("profile --top 3", { input: fixture("profiles/cpu.xplane.pb") });
  expect(lines.slice(3)).toEqual([expect.stringMatching(/^ *78.779 +1.8% +78.779 +3 .* MatMul +dense_0\/matmul$/)]);
});

test("goes by event when there are no ops", () => {
  expect(tfproto("profile profiles/jax.xplane.pb --json").json()[0]).toMatchObject({ type: null, selfUs: 157.404 });
  expect(tfproto("profile profiles/jax.xplane.pb --by op").err).toContain("try --by event");
});

test("sums the hosts of a log folder's latest session, and says so", () => {
  const folder = tempDir();
  const hosts = { "2026_01_01/a": "jax", "2026_02_01/a": "cpu", "2026_02_01/b": "cpu", "2026_03_01/._a": "jax" };
  for (const [host, name] of Object.entries(hosts))
    cpSync(fixturePath(`profiles/${name}.xplane.pb`), join(folder, `plugins/profile/${host}.xplane.pb`));
  cpSync(fixturePath("profiles/jax.xplane.pb"), join(folder, "plugins/profile/2026_02_01/no-ops.xplane.pb"));
  const { json, err } = tfproto(["profile", folder, "--json"]);
  expect(json()[0]).toMatchObject({ name: opStats[0].name, count: 6, selfUs: 8003.22 });
  expect(json()).toHaveLength(opStats.length);
  expect(err).toMatch(/latest of 2 profiles.*summed over 3 hosts/s);
});

test("writes the trace, and never over its input", () => {
  const [input, output] = ["a.xplane.pb", "trace.json.gz"].map((name) => join(tempDir(), name));
  writeFileSync(input, fixture("profiles/jax.xplane.pb"));
  expect(tfproto(["profile", input, "-o", output]).status).toBe(0);
  expect(withoutDerived(JSON.parse(gunzipSync(readFileSync(output))).traceEvents)).toEqual(
    withoutDerived(fixtureJson("profiles/jax.trace.json").traceEvents),
  );
  expect(tfproto(["profile", input, "-o", input]).status).toBe(2);
});

test.each([
  ["profile events", 1, "no profile here"],
  ["profile graphs/frozen.pb", 1, "not a profile"],
  ["profile profiles/cpu.xplane.pb --by ops", 2, "op, event"],
])("%s fails", (args, status, text) => {
  expect(tfproto(args)).toMatchObject({ status, out: "", err: expect.stringContaining(text) });
});

test("names an HLO op with its module", () => {
  const kernel = ["fusion_1.kd", 0, 2, { tf_op: "XlaModule:", hlo_module: "jit_f", hlo_op: "fusion.1" }];
  const input = XSpace.toBinary(XSpace.create({ planes: [planeOf("/device:GPU:0", { "Stream #1": [kernel] })] }));
  expect(tfproto("profile", { input }).lines[1]).toMatch(/100.0% .* Unknown +jit_f\/fusion.1$/);
  expect(tfproto("profile --json", { input }).json()).toMatchObject([{ name: "fusion.1", module: "jit_f" }]);
});

test("a gzipped copy beside a host's file is not a second host", () => {
  const folder = tempDir();
  writeFileSync(join(folder, "a.xplane.pb"), fixture("profiles/cpu.xplane.pb"));
  writeFileSync(join(folder, "a.xplane.pb.gz"), gzipSync(fixture("profiles/cpu.xplane.pb")));
  expect(tfproto(["profile", folder, "--json"]).json()[0]).toMatchObject({ selfUs: opStats[0].selfUs });
});

test("a trace of several hosts is refused, and not cut down to one", () => {
  const folder = tempDir();
  for (const host of ["a", "b"]) writeFileSync(join(folder, `${host}.xplane.pb`), fixture("profiles/jax.xplane.pb"));
  const output = join(folder, "trace.json");
  expect(tfproto(["profile", folder, "-o", output])).toMatchObject({
    status: 2,
    err: expect.stringContaining("a.xplane.pb"),
  });
  expect(existsSync(output)).toBe(false);
});
