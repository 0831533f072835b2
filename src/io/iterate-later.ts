import type { Framing } from "./framing.js";
import { type Input, iterate } from "./input.js";

/**
 * Like `iterate`, for a format that must look at its first bytes before it knows how to read them.
 * `open` gives the source's input at once, so that an early `break` can release it, and the real one later.
 */
export function iterateLater<Item>(
  open: () => [Input, Promise<[Input, Framing<Item>]>],
  signal: AbortSignal | undefined,
): AsyncIterableIterator<Item> {
  let outer: Input | undefined;
  let opening: Promise<AsyncIterator<Item>> | undefined;
  let items: AsyncIterator<Item> | undefined;
  let waiting = 0;
  const start = async (): Promise<AsyncIterator<Item>> => {
    const [input, ready] = open();
    outer = input;
    const opened = await ready;
    return iterate(() => opened, signal);
  };
  return {
    next() {
      if (items && waiting === 0) return items.next();
      opening ??= start();
      waiting++;
      return opening.then((started) => {
        waiting--;
        items ??= started;
        return items.next();
      });
    },
    async return() {
      const stopping = items;
      items = { next: async () => ({ done: true, value: undefined }) };
      await stopping?.return?.();
      await outer?.close();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
