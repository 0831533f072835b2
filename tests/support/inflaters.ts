import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { readRecords } from "tfproto/tfrecord";
import { collectUntilError, listening, reusedChunks, root, toHex } from "./helpers.js";

// As a bundler builds it for a page, where pako inflates.
const outfile = join(root, `.cache/portable-records-${process.env.VITEST_POOL_ID}.mjs`);
const stdin = { contents: 'export { readRecords } from "tfproto/tfrecord";', resolveDir: root };
buildSync({ stdin, outfile, bundle: true, format: "esm", platform: "browser" });

/** `readRecords` on each inflater. */
export const readers = { node: readRecords, portable: (await import(pathToFileURL(outfile).href)).readRecords };

/** All that a reader makes of a file, in a form that is quick to compare. */
export async function outcome(read, bytes, chunkSize, recover = false) {
  const options = listening({ recover });
  const { items, error } = await collectUntilError(read(reusedChunks(bytes, chunkSize), options));
  return { records: items.map(toHex), error: error?.message, warnings: options.warnings.map(({ message }) => message) };
}

export function flipBit(bytes, at, bit) {
  const flipped = new Uint8Array(bytes);
  flipped[at] ^= 1 << bit;
  return flipped;
}
