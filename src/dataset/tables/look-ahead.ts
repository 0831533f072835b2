const MAX_ITEMS = 1000;
/** Fewer items are held if they are large. */
const MAX_SIZE = 1 << 24;

export interface LookAhead<Item> {
  readonly first: readonly Item[];
  /** The first items again, and then the rest. A failure among the first comes in its turn. */
  readonly all: AsyncIterable<Item>;
}

/** Shows the first items of a stream that can be read only once. `sizeOf` gives about how many bytes one takes. */
export async function lookAhead<Item>(
  items: AsyncIterable<Item>,
  sizeOf: (item: Item) => number,
): Promise<LookAhead<Item>> {
  const iterator = items[Symbol.asyncIterator]();
  const first: Item[] = [];
  let failure: { error: unknown } | undefined;
  try {
    for (let size = 0; first.length < MAX_ITEMS && size < MAX_SIZE; ) {
      const { done, value } = await iterator.next();
      if (done) break;
      first.push(value);
      size += sizeOf(value);
    }
  } catch (error) {
    failure = { error };
  }
  async function* all(): AsyncGenerator<Item> {
    try {
      yield* first.splice(0);
      if (failure) throw failure.error;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { first, all: all() };
}
