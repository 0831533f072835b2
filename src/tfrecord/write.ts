import { BatchWriter } from "../io/batch-writer.js";
import { type ByteSink, type OpenSink, ownSink } from "../io/sink.js";
import { deflaterFor } from "../io/zlib/deflate.js";
import type { Compression } from "../io/zlib/inflate.js";
import { asBytes } from "../wire/bytes.js";
import { FRAMING_BYTES, frameRecord, HEADER_BYTES } from "./layout.js";

/** Options for writing a TFRecord file. */
export interface RecordWriterOptions {
  /** Default: `none`. */
  compression?: Compression | undefined;
}

/** Adds a copy of `payload` as one record. Returns a promise only when there is back-pressure to wait for. */
export function addRecord(out: BatchWriter, payload: Uint8Array): Promise<void> | undefined {
  const { batch } = out;
  batch.reserve(payload.length + FRAMING_BYTES);
  if (payload.length > 0) batch.bytes.set(payload, batch.pos + HEADER_BYTES);
  frameRecord(batch.view, batch.pos, payload.length);
  batch.pos += payload.length + FRAMING_BYTES;
  return out.added();
}

/**
 * Writes a TFRecord file to a sink, which it owns. Records are written whole and in call order, even if
 * calls overlap. They are gathered into chunks, so only `flush` or `close` says that the sink has them.
 * Once the sink has failed, every call rejects.
 */
export class RecordWriter {
  readonly #sink: OpenSink;
  readonly #out: BatchWriter;
  #closing: Promise<void> | undefined;

  constructor(sink: ByteSink, { compression }: RecordWriterOptions = {}) {
    const deflate = deflaterFor(compression);
    this.#sink = ownSink(sink);
    this.#out = new BatchWriter(this.#sink, { deflate });
  }

  /** Adds a record. `payload` is copied before the call returns. Await it to respect the sink's back-pressure. */
  async write(payload: Uint8Array): Promise<void> {
    const bytes = asBytes(payload);
    if (this.#closing) throw new Error("the writer is closed");
    const backPressure = addRecord(this.#out, bytes);
    if (backPressure) await backPressure;
  }

  /** Hands every record so far to the sink, in a form that can be read even if nothing follows. */
  flush(): Promise<void> {
    return this.#closing ?? this.#out.flush();
  }

  /** Writes what remains, and ends the sink. */
  close(): Promise<void> {
    this.#closing ??= this.#out.finish().then(() => this.#sink.close());
    return this.#closing;
  }
}
