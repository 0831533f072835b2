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

/** The part of a `WritableStream` that writers use. A stream of `BufferSource`, as a `CompressionStream` has, fits it. */
export interface WebWritable {
  getWriter(): {
    readonly desiredSize: number | null;
    readonly ready: Promise<unknown>;
    write(chunk: Uint8Array<ArrayBuffer>): Promise<void>;
    close(): Promise<void>;
    releaseLock(): void;
  };
}

/** Anything that bytes can be written to: a `WritableStream` or a Node `Writable`. */
export type ByteSink = WritableStream<Uint8Array> | WebWritable | NodeWritable;

/** Calls may overlap, and keep their order. Each settles when the sink has taken it, which carries back-pressure. */
export interface OpenSink {
  write(chunk: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

type Callback = (error?: Error | null) => void;

/** Listens to a Node stream from the start, because an error that nothing hears ends the process. */
class NodeSink implements OpenSink {
  readonly #stream: NodeWritable & { readonly pending?: boolean };
  /** The calls in progress. A stream that is destroyed during one may never call back. */
  readonly #waiting = new Set<Callback>();
  #failure: Error | undefined;

  constructor(stream: NodeWritable) {
    this.#stream = stream;
    stream.on("error", this.#onError);
    stream.on("close", this.#onClose);
  }

  write(chunk: Uint8Array): Promise<void> {
    return this.#call((callback) => this.#stream.write(chunk, callback));
  }

  close(): Promise<void> {
    return this.#call((callback) => this.#stream.end(callback));
  }

  /** Rejects if the stream has failed, even with nothing written. Waits for a file that is still being opened. */
  async check(): Promise<void> {
    if (this.#error) throw this.#error;
    if (this.#stream.pending && !this.#stream.destroyed) await this.write(new Uint8Array());
  }

  /** Stops listening, unless the stream has failed: its "error" event may be yet to come. */
  release(): void {
    this.#stream.off("close", this.#onClose);
    if (!this.#error) this.#stream.off("error", this.#onError);
  }

  get #error(): Error | undefined {
    return this.#stream.errored ?? this.#failure;
  }

  readonly #onError = (error?: Error): void => {
    this.#failure ??= error;
    this.#onClose();
  };

  readonly #onClose = (): void => {
    for (const settle of this.#waiting) settle(this.#error ?? new Error("the sink is closed"));
  };

  #call(start: (callback: Callback) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle: Callback = (error) => {
        this.#waiting.delete(settle);
        if (!error) return resolve();
        this.#failure ??= error;
        reject(this.#error);
      };
      this.#waiting.add(settle);
      if (this.#error || this.#stream.destroyed) this.#onClose();
      else start(settle);
    });
  }
}

function checkSink(sink: ByteSink): ByteSink {
  const isObject = typeof sink === "object" && sink !== null;
  if (isObject && ("getWriter" in sink || ("write" in sink && "off" in sink))) return sink;
  throw new TypeError(`expected a sink (a WritableStream or a Node Writable), got ${describe(sink)}`);
}

async function holdSink(sink: ByteSink, use: (open: OpenSink) => Promise<void>): Promise<void> {
  if ("getWriter" in sink) {
    const writer = sink.getWriter();
    try {
      await use(writer);
      // A stream that has failed has no size, and `ready` has its error.
      if (writer.desiredSize === null) await writer.ready;
    } finally {
      writer.releaseLock();
    }
  } else {
    const open = new NodeSink(sink);
    try {
      await use(open);
      await open.check();
    } finally {
      open.release();
    }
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

/** Opens a sink for a writer that keeps it until `close`. A `WritableStream` is locked only during each call. */
export function ownSink(sink: ByteSink): OpenSink {
  checkSink(sink);
  if (!("getWriter" in sink)) return new NodeSink(sink);
  return {
    write: (chunk) => withSink(sink, (open) => open.write(chunk)),
    close: () => withSink(sink, (open) => open.close()),
  };
}
