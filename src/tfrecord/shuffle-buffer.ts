// Records are shuffled as bytes, so that the same seed gives the same order to every reader.
import { ChunkBuffer } from "../io/chunk-buffer.js";
import { createRandom } from "../io/random.js";
import { describe, locate } from "../wire/errors.js";
import type { TakePayload } from "./find-records.js";
import { HEADER_BYTES } from "./layout.js";

/** The option of the record readers that changes their order. */
export interface ShuffleOptions {
  /**
   * Holds `buffer` records, and yields one of them at random as each new one is read, like `tf.data`'s `shuffle`.
   * The same `seed`, from 0 to 2³² − 1, gives the same order. Without one, each reading differs.
   */
  shuffle?: { buffer: number; seed?: number | undefined } | undefined;
}

/** A copy of a record's header and payload, with its place for errors. */
export interface HeldRecord {
  readonly bytes: Uint8Array;
  readonly file: string | undefined;
  readonly offset: number;
  readonly index: number;
}

export function holdRecord(file: string | undefined): TakePayload<HeldRecord> {
  return ({ bytes, pos, offset, index }, _start, end) => ({ bytes: bytes.slice(pos, end), file, offset, index });
}

function takeHeld<Item>(record: HeldRecord, take: TakePayload<Item>): Item | undefined {
  const { bytes, file, index } = record;
  const buffer = new ChunkBuffer(record);
  buffer.feed(bytes);
  buffer.has(bytes.length);
  try {
    return take(buffer, HEADER_BYTES, bytes.length);
  } catch (error) {
    throw locate(error, { file, index });
  }
}

/** If `items` fails, what is held comes before the error. */
async function* shuffle<Item>(
  items: AsyncIterable<Item>,
  size: number,
  seed: number | undefined,
): AsyncGenerator<Item> {
  const random = createRandom(seed);
  const held: Item[] = [];
  const removeAny = (): Item => {
    const place = random.below(held.length);
    const item = held[place];
    held[place] = held[held.length - 1];
    held.pop();
    return item;
  };
  let failure: { error: unknown } | undefined;
  try {
    for await (const item of items) {
      if (held.push(item) === size) yield removeAny();
    }
  } catch (error) {
    failure = { error };
  }
  while (held.length > 0) yield removeAny();
  if (failure) throw failure.error;
}

export async function* takeShuffled<Item>(
  records: AsyncIterable<HeldRecord>,
  options: NonNullable<ShuffleOptions["shuffle"]>,
  take: TakePayload<Item>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Item, void> {
  if (typeof options !== "object") {
    throw new RangeError(`shuffle must be an object such as { buffer: 1000 }, got ${describe(options)}`);
  }
  const { buffer, seed } = options;
  if (!(Number.isInteger(buffer) || buffer === Infinity) || buffer < 1) {
    throw new RangeError(`shuffle.buffer must be a whole number of records, 1 or more, got ${describe(buffer)}`);
  }
  for await (const record of shuffle(records, buffer, seed)) {
    signal?.throwIfAborted();
    const item = takeHeld(record, take);
    if (item !== undefined) yield item;
  }
}
