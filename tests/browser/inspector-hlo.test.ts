import { HloModuleProto, PrimitiveType } from "tfproto/mini/xla";
import { expect, test } from "vitest";
import { fixture, fixturePath } from "../support/helpers.js";
import { fileWith, useInspector } from "../support/inspector.js";

const openPage = useInspector();

test("instructions are filtered, and grouped by source line", async () => {
  const { page, open, shows, click, rows, screenshots } = await openPage();
  await open(fixturePath("hlo/jax_optimized.module.binpb"));
  await shows("layers.py:7");
  await screenshots("hlo");
  await page.getByLabel("Filter instructions").fill("LAYERS.py:7");
  await shows("1–4 of 4");
  await shows(/\d+ others left out/);
  await click("By source line");
  await expect.poll(rows).toContainEqual(["layers.py:7", "4", "tanh 2, fusion 2", ""]);
});

test.each([1200, 380])("long names leave the source in view at %i pixels, and open in full", async (windowWidth) => {
  const long = "scope/".repeat(40);
  const instruction = {
    name: "fusion".repeat(30),
    opcode: "fusion",
    shape: { elementType: PrimitiveType.F32, dimensions: Array(50).fill(1024n) },
    metadata: { opName: `${long}end`, sourceFile: `/${long}model.py`, sourceLine: 8 },
  };
  const module = HloModuleProto.create({ name: "m", computations: [{ name: long, instructions: [instruction] }] });
  const { page, open, shows, click } = await openPage({ viewport: { width: windowWidth, height: 800 } });
  await open(fileWith("long.pb", HloModuleProto.toBinary(module)));
  const source = page.getByText("model.py:8", { exact: true });
  const { x, width } = await source.boundingBox();
  expect(x + width).toBeLessThan(windowWidth - 16);
  await source.click();
  await shows(`/${long}model.py:8`);
  await click("… 163 more characters");
  await shows(`${long}end`);
});

test("newer modules and snapshots open, and a cut one is called cut", async () => {
  const { open, shows } = await openPage();
  await open(fixturePath("hlo_newer/origin_tuple.binpb"));
  await shows("1 instruction in 1 computation");
  await open(fixturePath("hlo_newer/module.snapshot.pb"));
  await shows("tanh");
  await open(fileWith("cut.pb", fixture("hlo/jax_optimized.module.binpb").subarray(0, -20)));
  await shows("Cut short");
});
