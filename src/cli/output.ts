// All that goes to stdout, or to the file of `-o`.
import { createWriteStream, realpathSync, statSync } from "node:fs";
import { BATCH_BYTES, type NodeWritable, withSink } from "../io/sink.js";
import type { Deflater } from "../io/zlib.js";
import { PendingFile } from "../node/pending-file.js";
import { clearProgress, escapeInLines } from "./report.js";

/** Gathers small pieces into chunks. When the producer pauses, it sends what it has. */
export class Output {
  #text = "";
  #chunks: Uint8Array[] = [];
  #size = 0;
  #sent: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly sink: NodeWritable,
    private readonly deflate?: Deflater,
  ) {}

  /** Returns a promise only when there is back-pressure to wait for. One output takes text or bytes, not both. */
  write(piece: string | Uint8Array): Promise<void> | undefined {
    if (typeof piece === "string") this.#text += piece;
    else this.#chunks.push(piece);
    this.#size += piece.length;
    if (this.#size >= BATCH_BYTES) return this.flush();
    this.#timer ??= setTimeout(() => this.flush().catch(() => {}), 20);
    return undefined;
  }

  /** One JSON object on a line, with 64-bit integers and non-finite floats as strings, as in ProtoJSON. */
  writeJson(value: object): Promise<void> | undefined {
    const exact = (_: string, item: unknown): unknown =>
      typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item)) ? `${item}` : item;
    return this.write(`${escapeInLines(JSON.stringify(value, exact))}\n`);
  }

  flush(isLast = false): Promise<void> {
    clearTimeout(this.#timer);
    const bytes = this.#text ? Buffer.from(this.#text) : Buffer.concat(this.#chunks);
    [this.#text, this.#chunks, this.#size, this.#timer] = ["", [], 0, undefined];
    this.#sent = this.#sent.then(async () => {
      const chunks = this.deflate ? await this.deflate(bytes, isLast ? "end" : "more") : [bytes];
      clearProgress();
      for (const chunk of chunks) if (chunk.length > 0) await withSink(this.sink, (sink) => sink.write(chunk));
    });
    return this.#sent;
  }
}

async function produceInto(
  sink: NodeWritable,
  produce: (out: Output) => unknown,
  deflate: Deflater | undefined,
): Promise<void> {
  const out = new Output(sink, deflate);
  try {
    await produce(out);
  } finally {
    // What came before an error is still printed.
    await out.flush(true);
  }
}

/** Runs a command's printing, to stdout or to a file that appears whole or not at all. */
export async function withOutput(produce: (out: Output) => unknown, path?: string, deflate?: Deflater): Promise<void> {
  if (path === undefined || path === "-") return produceInto(process.stdout, produce, deflate);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error(`${path}: is a directory`);
  // Renaming would replace a device or a pipe, not write to it.
  if (existing && !existing.isFile())
    return produceInto(
      createWriteStream(path).on("error", () => {}),
      produce,
      deflate,
    );

  const file = existing ? new PendingFile(realpathSync(path), existing.mode) : new PendingFile(path);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      file.discard();
      process.kill(process.pid, signal);
    });
  }
  try {
    await produceInto(file.stream, produce, deflate);
    await file.finish();
    file.commit();
  } catch (error) {
    file.discard();
    throw error;
  }
}
