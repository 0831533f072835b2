/**
 * The items of each part that `parts` yields. A part's error is thrown into `parts`, which must throw in turn. This is
 * what `yield*` does, at one promise an item in place of several. It serves one read at a time.
 */
export function flatten<Item>(
  parts: AsyncGenerator<AsyncIterable<Item> | Iterable<Item>>,
): AsyncIterableIterator<Item> {
  type Result = IteratorResult<Item>;
  let items: AsyncIterator<Item> | Iterator<Item> | undefined;
  const startPart = async (): Promise<Result> => {
    const part = await parts.next();
    if (part.done) return part;
    items = Symbol.asyncIterator in part.value ? part.value[Symbol.asyncIterator]() : part.value[Symbol.iterator]();
    return next();
  };
  const orNextPart = (result: Result): Result | Promise<Result> => (result.done ? startPart() : result);
  const fail = (error: unknown): Promise<Result> => parts.throw(error) as Promise<Result>;
  const next = (): Promise<Result> => (items ? Promise.resolve(items.next()).then(orNextPart, fail) : startPart());
  return {
    next,
    async return() {
      await items?.return?.();
      return (await parts.return(undefined)) as Result;
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
