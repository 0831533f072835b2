// Shards for the inspector's tests to open.
import { Example } from "tfproto/mini/tensorflow";
import { toExample } from "tfproto/tfrecord";
import { fixture } from "./helpers.js";
import { recordFile } from "./records.js";

export const exampleFile = (rows) => recordFile(rows.map((row) => Example.toBinary(toExample(row))));

/** Framed records of one size, each with its number as the feature `id`. */
export async function numberedRecords(count) {
  const file = await exampleFile(Array.from({ length: count }, (_, id) => ({ id: `n${id}`.padEnd(8) })));
  const size = file.length / count;
  return Array.from({ length: count }, (_, id) => file.subarray(id * size, (id + 1) * size));
}

export const withByteFlipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 0xff : byte));

/** Places in a framed record. */
export const IN_HEADER = 2;
export const IN_PAYLOAD = 14;

/** A row of the Object Detection API. `sides` has a list for each of xmin, ymin, xmax and ymax. */
export const detection = (sides, classes) => ({
  "image/encoded": fixture("images/pets.jpg"),
  ...Object.fromEntries(Object.entries(sides).map(([side, values]) => [`image/object/bbox/${side}`, values])),
  ...classes,
});

/** Makes every stream of a file stop after its first 200,000 bytes, until the page calls `release()`. */
export function holdStreams() {
  const released = new Promise((resolve) => Object.assign(globalThis, { release: resolve }));
  const { stream } = Blob.prototype;
  Blob.prototype.stream = function () {
    async function* chunks(blob) {
      yield* stream.call(blob.slice(0, 200_000));
      if (blob.size > 200_000) await released;
      yield* stream.call(blob.slice(200_000));
    }
    const iterator = chunks(this);
    const pull = (controller) =>
      iterator.next().then(({ done, value }) => (done ? controller.close() : controller.enqueue(value)));
    return new ReadableStream({ pull });
  };
}
