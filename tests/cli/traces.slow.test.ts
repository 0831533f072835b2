import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";

test("gives an unknown output as null", () => {
  expect(tfproto("traces tfdbg_runs/slot --first-non-finite --json").json()).toMatchObject([{ outputSlot: null }]);
});

test("reads all the hosts of a run from the file of one", () => {
  const { out } = tfproto("traces tfdbg_runs/two_hosts/tfdbg_events.1798236590.vm.metadata --only nan");
  expect(out).toContain("Log:0 (Log)");
});

test("says where to look when all the ops were eager", () => {
  expect(tfproto("traces tfdbg_runs/slot")).toMatchObject({
    status: 0,
    out: "",
    err: expect.stringContaining("--eager"),
  });
});

test("lists eager ops", () => {
  expect(tfproto("traces tfdbg_runs/eager_first --eager").out).toMatch(/^Log +0 .*1 NaN .*make_tfdbg.py:10$/m);
});
