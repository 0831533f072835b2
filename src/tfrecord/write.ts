import { createDeflater } from "#zlib";
import { type Compression, checkCompression } from "../io/inflate.js";
import { BATCH_BYTES, type ByteSink, checkSink, withSink } from "../io/sink.js";
import type { Deflater, DeflateStep } from "../io/zlib.js";
import { asBytes } from "../wire/bytes.js";
import { Writer } from "../wire/writer.js";
import { FRAMING_BYTES, frameRecord, HEADER_BYTES } from "./layout.js";

/** Options for writing a TFRecord file. */
export interface RecordWriterOptions {
  /** Default: `none`. */
  compression?: Compression | undefined;
}

/**
 * Writes a TFRecord file to a sink, which it owns. Records are written whole and in call order, even if
 * calls overlap. They are gathered into chunks, so only `flush` or `close` says that the sink has them.
 * Once the sink has failed, every call rejects.
 */
export class RecordWriter {
  readonly #sink: ByteSink;
  readonly #deflate: Deflater | undefined;
  readonly #batch = new Writer();
  /** Settles when the sink has taken every chunk so far. */
  #sent: Promise<void> = Promise.resolve();
  #isClosed = false;

  constructor(sink: ByteSink, { compression = "none" }: RecordWriterOptions = {}) {
    checkCompression(compression);
    this.#sink = checkSink(sink);
    this.#deflate = compression === "none" ? undefined : createDeflater(compression);
    // A file stream can fail to open before the first write. The next call reports that; unheard, it ends the process.
    if (!("getWriter" in sink)) sink.on("error", () => {});
  }

  /** Adds a record. `payload` is copied before the call returns. Await it to respect the sink's back-pressure. */
  async write(payload: Uint8Array): Promise<void> {
    const bytes = asBytes(payload);
    if (this.#isClosed) throw new Error("the writer is closed");
    const batch = this.#batch;
    batch.reserve(bytes.length + FRAMING_BYTES);
    if (bytes.length > 0) batch.bytes.set(bytes, batch.pos + HEADER_BYTES);
    frameRecord(batch.view, batch.pos, bytes.length);
    batch.pos += bytes.length + FRAMING_BYTES;
    await (batch.pos >= BATCH_BYTES ? this.#send("more") : this.#sent);
  }

  /** Hands every record so far to the sink, in a form that can be read even if nothing follows. */
  flush(): Promise<void> {
    return this.#isClosed ? this.#sent : this.#send("flush");
  }

  /** Writes what remains, and ends the sink. */
  close(): Promise<void> {
    if (this.#isClosed) return this.#sent;
    this.#isClosed = true;
    return this.#send("end");
  }

  #send(step: DeflateStep): Promise<void> {
    const bytes = this.#batch.bytes.slice(0, this.#batch.pos);
    this.#batch.pos = 0;
    this.#sent = this.#sent.then(() =>
      withSink(this.#sink, async (sink) => {
        const chunks = this.#deflate ? await this.#deflate(bytes, step) : [bytes];
        for (const chunk of chunks) if (chunk.length > 0) await sink.write(chunk);
        if (step === "end") await sink.close();
      }),
    );
    return this.#sent;
  }
}
