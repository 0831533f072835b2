import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { EventWriter, readScalars, readSummaries } from "tfproto/events";
import { createEventWriter } from "tfproto/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { collect, concat, fixture, memorySink } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

async function logged(write) {
  const out = memorySink();
  await write(new EventWriter(out.sink));
  return collect(readSummaries(out.bytes()));
}

function useFakeClock() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("a value reaches the sink though no timer ever runs", async () => {
  useFakeClock();
  expect(await logged((writer) => writer.scalar("loss", 1, 0))).toHaveLength(1);
});

test("a value is in the file when its call returns, awaited or not", async () => {
  const folder = tempDir();
  const writer = createEventWriter(folder);
  const sizes = [0, 1, 2].map((step) => {
    void writer.scalar("loss", 1, step);
    return statSync(join(folder, readdirSync(folder)[0])).size;
  });
  await writer.close();
  expect(new Set([0, ...sizes]).size).toBe(4);
  expect(statSync(join(folder, readdirSync(folder)[0])).size).toBe(sizes[2]);
});

test("a slow sink has stored a whole burst by the time that blocking work could start", async () => {
  useFakeClock();
  const stored = [];
  const write = async (chunk) => {
    await new Promise(setImmediate);
    vi.advanceTimersByTime(200);
    stored.push(chunk);
  };
  const writer = new EventWriter(new WritableStream({ write }));
  for (let step = 0; step < 50; step++) await writer.scalar("loss", 1, step);
  expect(await collect(readScalars(concat(...stored)))).toHaveLength(50);
});

test("once the sink has failed, every call rejects", async () => {
  const writer = new EventWriter(new WritableStream({ write: () => Promise.reject(new Error("disk full")) }));
  await expect(writer.scalar("loss", 1, 0)).rejects.toThrow("disk full");
  await expect(writer.scalar("loss", 1, 1)).rejects.toThrow("disk full");
  await expect(writer.close()).rejects.toThrow("disk full");
});

test("a JPEG is logged with its size", async () => {
  const jpeg = fixture("images/pets.jpg");
  expect(await logged((writer) => writer.image("photo", jpeg, 0))).toMatchObject([
    { width: 16, height: 8, images: [jpeg] },
  ]);
  await expect(logged((writer) => writer.image("photo", jpeg.subarray(0, 30), 0))).rejects.toThrow(/JPEG file is cut/);
});

// The rows are those that tf.summary.histogram wrote in TensorFlow 2.19.1.
test.each([
  ["1 NaN 2 4", "NaN NaN 0, NaN NaN 0, NaN NaN 0"],
  ["1 2 Infinity", "1 Infinity 2, Infinity Infinity 0, Infinity Infinity 0"],
  ["-Infinity 1 2", "-Infinity NaN 0, NaN NaN 0, NaN 2 0"],
  ["Infinity Infinity", "Infinity NaN 0, NaN NaN 0, NaN Infinity 0"],
  ["-1e308 0 1e308", "-1e+308 Infinity 2, Infinity Infinity 0, Infinity 1e+308 0"],
])("a histogram of %s is TensorFlow's", async (values, rows) => {
  const [{ buckets }] = await logged((writer) =>
    writer.histogram("h", values.split(" ").map(Number), 0, { buckets: 3 }),
  );
  expect(buckets.map(({ left, right, count }) => `${left} ${right} ${count}`).join(", ")).toBe(rows);
});
