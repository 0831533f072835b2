import type { Summary_Value } from "../gen/tensorflow/core/framework/summary_decode.js";
import { Event } from "../gen/tensorflow/core/util/event_decode.js";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import type { Framing } from "../io/framing.js";
import type { ByteSource } from "../io/source.js";
import { warn, warnOfLoss } from "../io/warning.js";
import type { TensorOptions } from "../tensor/from-proto.js";
import { decodePayload, records } from "../tfrecord/find-records.js";
import { readLive } from "../tfrecord/live.js";
import type { ReadRecordsOptions } from "../tfrecord/read.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { maxBuiltBytes } from "./limits.js";
import { contentOf, type ScalarPoint, type SummaryPoint, scalarOf } from "./summaries.js";
import { type Plugins, pluginOf, tagOf } from "./tags.js";

/**
 * Options for reading event logs. Here `maxTensorBytes` also limits the buckets, strings and clips that are built
 * of one value, at 64 bytes an element, and for those its default is 64 MiB.
 */
export interface EventOptions extends ReadRecordsOptions, TensorOptions, DecodedSizeOptions {}

/** Options for reading one event file. */
export interface ReadValuesOptions extends EventOptions {
  /**
   * Each tag's plugin, which the reader fills in. A writer may name a plugin only in the first file of a run, so give
   * all the run's files the same map, and read them in name order.
   */
  plugins?: Map<string, string> | undefined;
}

/** Turns a stored value into an item, or into nothing. */
export interface View<Item> {
  /** Throws if the value is not laid out as its plugin defines. */
  read(event: Event, value: Summary_Value, plugin: string, options: EventOptions | undefined): Item | undefined;
  /** Takes the place of a value that `read` refused. Without it, that value is a loss. */
  unreadable?(event: Event, value: Summary_Value, plugin: string): Item;
  /** Turns an event that is no summary, such as a graph, into an item. */
  other?(event: Event): Item | undefined;
}

export const summaryView: View<SummaryPoint> = {
  read: ({ step, wallTime }, raw, plugin, options) => ({
    tag: raw.tag,
    step,
    wallTime,
    ...contentOf(raw, plugin, options),
    plugin,
    raw,
  }),
  unreadable: ({ step, wallTime }, raw, plugin) => ({ tag: raw.tag, step, wallTime, kind: "other", plugin, raw }),
};

export const scalarView: View<ScalarPoint> = {
  read({ step, wallTime }, stored, plugin) {
    const value = scalarOf(stored, plugin);
    return value === undefined ? undefined : { tag: stored.tag, step, wallTime, value };
  },
};

/** The items of an event file. One record can hold many, and each is built only when it is asked for. */
export function points<Item>(
  view: View<Item>,
  plugins: Plugins,
  options: EventOptions | undefined,
  file: string | undefined,
): Framing<Item> {
  maxBuiltBytes(options);
  const decode = decodePayload(Event, options);
  /** The last event that had values, where it is, and those not yet taken, in reverse. */
  let event: Event;
  let offset = 0;
  let waiting: Summary_Value[] = [];

  const itemOf = (value: Summary_Value): Item | undefined => {
    value.tag = tagOf(value);
    const plugin = pluginOf(value, plugins);
    try {
      return view.read(event, value, plugin, options);
    } catch (error) {
      const message = `cannot read ${JSON.stringify(value.tag)} at step ${event.step} as ${plugin || "logged"}: ${(error as Error).message}`;
      const warning = { code: "unreadable-value", message, file, offset } as const;
      if (view.unreadable) warn(options, warning);
      else warnOfLoss(options, warning, error);
      return view.unreadable?.(event, value, plugin);
    }
  };
  const nextWaiting = (): Item | undefined => {
    for (let value = waiting.pop(); value; value = waiting.pop()) {
      const item = itemOf(value);
      if (item !== undefined) return item;
    }
    return undefined;
  };
  const firstItem = (buffer: ChunkBuffer, start: number, end: number): Item | undefined => {
    event = decode(buffer, start, end);
    if (event.what.case !== "summary") return view.other?.(event);
    offset = buffer.offset;
    waiting = event.what.value.value.reverse();
    return nextWaiting();
  };
  const framing = records(options, file, firstItem);
  return { next: (buffer) => nextWaiting() ?? framing.next(buffer), last: framing.last };
}

export function readPoints<Item>(
  view: View<Item>,
  source: ByteSource,
  plugins: Plugins,
  options: EventOptions | undefined,
): AsyncIterableIterator<Item> {
  return readLive(source, options, (file) => points(view, plugins, options, file));
}

/** Yields every value in an event file, in stored order. A torn last record is a warning; other damage is an error. */
export function readSummaries(source: ByteSource, options?: ReadValuesOptions): AsyncIterableIterator<SummaryPoint> {
  return readPoints(summaryView, source, options?.plugins ?? new Map(), options);
}

/** Like `readSummaries`, for the scalars alone. */
export function readScalars(source: ByteSource, options?: ReadValuesOptions): AsyncIterableIterator<ScalarPoint> {
  return readPoints(scalarView, source, options?.plugins ?? new Map(), options);
}
