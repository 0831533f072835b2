import type { Pages } from "./pager.js";

/** One pass over a stream. `recent` is a ring of the latest items. */
interface Pass<Item> {
  readonly items: AsyncIterator<Item>;
  readonly recent: Item[];
  count: number;
}

/** A page is read with one item of the next, so this lets Previous go back twice without a new pass. */
const KEPT_PAGES = 4;

/**
 * Pages of a stream that can only be read from its start. The next page goes on from where the last one ended, and so
 * does a wait that was cancelled. The stream is closed when `lifetime` aborts.
 */
export function resuming<Item>(
  open: () => AsyncIterable<Item>,
  pageSize: number,
  lifetime: AbortSignal,
): Pages<Item>["from"] {
  const kept = pageSize * KEPT_PAGES;
  let latest: Pass<Item> | undefined;
  const close = (): unknown => latest?.items.return?.().catch(() => {});
  lifetime.addEventListener("abort", close);
  return async function* (start, signal) {
    if (!latest || start < latest.count - kept) {
      close();
      latest = { items: open()[Symbol.asyncIterator](), recent: [], count: 0 };
    }
    const pass = latest;
    for (let at = start; ; at++) {
      while (pass.count <= at) {
        signal.throwIfAborted();
        const { done, value } = await pass.items.next().catch((error: unknown) => {
          // A stream that has failed would seem to have ended, so the next page starts a new one.
          if (latest === pass) latest = undefined;
          throw error;
        });
        if (!done) pass.recent[pass.count++ % kept] = value;
        // A call that was given up may just have taken the last item.
        else if (pass.count <= at) return;
      }
      yield pass.recent[at % kept];
    }
  };
}
