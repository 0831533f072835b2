// Which of the input's messages `cat` writes, and in what order.
import type { Message } from "@bufbuild/protobuf";
import { wholeDecoder } from "../../../convert/decode.js";
import type { MessageClass } from "../../../message/full-class.js";
import { heapBudget } from "../../heap.js";
import { printNote, showProgress } from "../../report.js";
import type { CatOptions } from "./options.js";

async function* slice<Item>(items: AsyncIterable<Item>, start: number, end: number): AsyncGenerator<Item> {
  if (start === end) return;
  let count = 0;
  for await (const item of items) {
    if (count >= start) yield item;
    if (++count === end) return;
  }
}

async function* withProgress<Item>(items: AsyncIterable<Item>, verb: string): AsyncGenerator<Item> {
  let count = 0;
  const progress = (): string => `${verb} ${count} messages`;
  for await (const item of items) {
    yield item;
    count++;
    showProgress(progress);
  }
}

async function* shuffled(payloads: AsyncIterable<Uint8Array>, { seed }: CatOptions): AsyncGenerator<Uint8Array> {
  const [{ randomFor }, { shufflePayloads }] = await Promise.all([
    import("../../seed.js"),
    import("../../../dataset/shuffle.js"),
  ]);
  const random = randomFor(seed);
  if (seed === undefined) printNote(`to shuffle in this order again, give --seed ${random.seed}`);
  yield* shufflePayloads(process.stderr.isTTY ? withProgress(payloads, "read") : payloads, { random });
}

export async function* mapped<From, To>(items: AsyncIterable<From>, map: (item: From) => To): AsyncGenerator<To> {
  for await (const item of items) yield map(item);
}

/** Applies `--skip` and `--limit`. A file that is being written shows nothing else, so it shows progress. */
export function limited<Item>(
  items: AsyncIterable<Item>,
  { skip = 0, limit = Infinity, output }: CatOptions,
): AsyncIterable<Item> {
  const wanted = skip === 0 && limit === Infinity ? items : slice(items, skip, skip + limit);
  return output !== undefined && process.stderr.isTTY ? withProgress(wanted, "wrote") : wanted;
}

/** `--skip` and `--limit` come after the shuffle, so that with it they draw a random sample. */
export function orderPayloads(payloads: AsyncIterable<Uint8Array>, options: CatOptions): AsyncIterable<Uint8Array> {
  return limited(options.shuffle ? shuffled(payloads, options) : payloads, options);
}

export function orderMessages(
  type: MessageClass,
  messages: AsyncIterable<Message>,
  options: CatOptions,
): AsyncIterable<Message> {
  if (!options.shuffle) return limited(messages, options);
  const payloads = mapped(messages, (message) => type.toBinary(message));
  return mapped(orderPayloads(payloads, options), wholeDecoder(type, heapBudget()));
}
