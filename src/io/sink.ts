import { describe } from "../wire/errors.js";

/** The part of a Node `Writable` that writers use. */
export interface NodeWritable {
  readonly errored?: Error | null;
  readonly destroyed?: boolean;
  write(chunk: Uint8Array, callback: (error?: Error | null) => void): unknown;
  end(callback: (error?: Error | null) => void): unknown;
  on(event: string, listener: (error?: Error) => void): unknown;
  off(event: string, listener: (error?: Error) => void): unknown;
}

/** Anything that bytes can be written to: a `WritableStream` or a Node `Writable`. */
export type ByteSink = WritableStream<Uint8Array> | NodeWritable;

/** Each call settles when the sink has taken it, which is what carries back-pressure. */
export interface OpenSink {
  write(chunk: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

function callNode(sink: NodeWritable, call: (callback: (error?: Error | null) => void) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    // A stream that is destroyed during a write may never call back.
    const onClose = (): void => reject(sink.errored ?? new Error("the sink is closed"));
    if (sink.destroyed) return onClose();
    sink.on("error", reject);
    sink.on("close", onClose);
    call((error) => {
      sink.off("close", onClose);
      // The "error" event follows a failed callback, and would end the process if nothing listened.
      if (error) return reject(error);
      sink.off("error", reject);
      resolve();
    });
  });
}

export function checkSink(sink: ByteSink): ByteSink {
  if (typeof sink === "object" && sink !== null && ("getWriter" in sink || ("write" in sink && "off" in sink)))
    return sink;
  throw new TypeError(`expected a sink (a WritableStream or a Node Writable), got ${describe(sink)}`);
}

async function holdSink(sink: ByteSink, use: (open: OpenSink) => Promise<void>): Promise<void> {
  if (!("getWriter" in sink)) {
    return use({
      write: (chunk) => callNode(sink, (callback) => sink.write(chunk, callback)),
      close: () => callNode(sink, (callback) => sink.end(callback)),
    });
  }
  const writer = sink.getWriter();
  try {
    await use(writer);
  } finally {
    writer.releaseLock();
  }
}

const lastUses = /*@__PURE__*/ new WeakMap<ByteSink, Promise<void>>();

/** Gives `use` the sink to itself, after all earlier calls for that sink. Leaves the sink unlocked. */
export function withSink(sink: ByteSink, use: (open: OpenSink) => Promise<void>): Promise<void> {
  const earlier = lastUses.get(checkSink(sink));
  const result = earlier ? earlier.then(() => holdSink(sink, use)) : holdSink(sink, use);
  lastUses.set(
    sink,
    result.catch(() => {}),
  );
  return result;
}

/** Writers gather small items into chunks of about this size: a write costs far more than a small message. */
export const BATCH_BYTES = 1 << 16;
