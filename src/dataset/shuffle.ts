// Each memoryful of payloads is shuffled and written out as a run. The runs are then interleaved, with every way to
// interleave them equally likely. That makes every order of the whole equally likely, and needs no size in advance.
import type { Random } from "../io/random.js";
import { PayloadStore } from "./payload-store.js";
import { type Run, SpillFile } from "./spill-file.js";
import { Urn } from "./urn.js";

/** The order that a seed gives depends on this, so it does not depend on the machine. */
const MEMORY_BYTES = 1 << 25;
const SMALLEST_READ_BYTES = 1 << 12;

export interface ShuffleOptions {
  random: Random;
  /** How much to hold in memory. Default: 32 MiB. */
  memoryBytes?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Yields views of the stored payloads in a random order, by Fisher and Yates's method. */
function* inRandomOrder(store: PayloadStore, random: Random): Generator<Uint8Array> {
  const left = new Uint32Array(store.count).map((_, index) => index);
  for (let count = left.length; count > 0; count--) {
    const pick = random.below(count);
    yield store.at(left[pick]);
    left[pick] = left[count - 1];
  }
}

function* interleave(file: SpillFile, runs: Run[], memoryBytes: number, random: Random): Generator<Uint8Array> {
  const readBytes = Math.max(Math.floor(memoryBytes / runs.length), SMALLEST_READ_BYTES);
  const readers = runs.map((run) => file.readerOf(run, readBytes));
  const counts = runs.map(({ count }) => count);
  const urn = new Urn(counts, random);
  while (urn.size > 0) yield readers[urn.draw()]();
}

/**
 * Reads all the payloads, and then yields a copy of each in a uniformly random order. What does not fit in memory
 * goes through one temporary file, once.
 */
export async function* shufflePayloads(
  payloads: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { random, memoryBytes = MEMORY_BYTES, signal }: ShuffleOptions,
): AsyncGenerator<Uint8Array, void> {
  const store = new PayloadStore(memoryBytes);
  const runs: Run[] = [];
  let file: SpillFile | undefined;
  try {
    for await (const payload of payloads) {
      signal?.throwIfAborted();
      if (!store.hasRoomFor(payload)) {
        file ??= new SpillFile();
        runs.push(file.addRun(inRandomOrder(store, random)));
        store.clear();
      }
      store.add(payload);
    }
    if (file) runs.push(file.addRun(inRandomOrder(store, random)));
    for (const payload of file ? interleave(file, runs, memoryBytes, random) : inRandomOrder(store, random)) {
      signal?.throwIfAborted();
      yield file ? payload : payload.slice();
    }
  } finally {
    file?.close();
  }
}
