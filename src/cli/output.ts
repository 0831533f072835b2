// All that goes to stdout, or to the file of `-o`.
import { Writable } from "node:stream";
import { type BatchWriter, writeBatched } from "../io/batch-writer.js";
import type { ByteSink } from "../io/sink.js";
import type { Deflater } from "../io/zlib/contract.js";
import { completeOutputs, openOutputFile, openStandardOutput } from "../node/output/output-file.js";
import { PendingFile } from "../node/output/pending-file.js";
import { escapeInLines } from "../text/escape.js";
import { withCleanUp } from "./clean-up.js";
import { clearProgress, UsageError } from "./report.js";

export const STDOUT = "-";

/** What a command prints through. Each write returns a promise only when there is back-pressure to wait for. */
export class Output {
  readonly #writer: BatchWriter;

  constructor(writer: BatchWriter) {
    this.#writer = writer;
  }

  write(piece: string | Uint8Array): Promise<void> | undefined {
    return this.#writer.write(piece);
  }

  /** One JSON object on a line, with 64-bit integers and non-finite floats as strings, as in ProtoJSON. */
  writeJson(value: object): Promise<void> | undefined {
    const exact = (_: string, item: unknown): unknown =>
      typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item)) ? `${item}` : item;
    return this.write(`${escapeInLines(JSON.stringify(value, exact))}\n`);
  }

  flush(): Promise<void> {
    return this.#writer.flush();
  }
}

/** Keeps the progress line from mixing with data on a terminal. */
function clearingProgress(stream: Writable): Writable {
  return new Writable({
    write(chunk, _, done) {
      clearProgress();
      stream.write(chunk, done);
    },
  });
}

/** A command that has reported a fault and gone on must not commit what it made of the rest. */
export function checkNoFailure(outputs: readonly string[]): void {
  if (process.exitCode) throw new Error(`${outputs.join(", ")}: not written, because of the fault above`);
}

/**
 * Lends `use` a sink for stdout (no path, or `-`), or for a file that appears only if `use` succeeds.
 * `use` may end the sink or leave it open.
 */
export async function withOutputSink(path: string | undefined, use: (sink: ByteSink) => unknown): Promise<void> {
  if (path === "") throw new UsageError("the output's name is empty");
  const isStdout = path === undefined || path === STDOUT;
  const file = isStdout ? openStandardOutput() : openOutputFile(path);
  const write = async (): Promise<void> => {
    await use(isStdout && process.stdout.isTTY ? clearingProgress(file.stream) : file.stream);
    if (file instanceof PendingFile) checkNoFailure([file.path]);
    await completeOutputs([file]);
  };
  // A signal's handler would wait for a long computation, so stdout, with nothing to remove, has none.
  await (isStdout ? write() : withCleanUp(() => file.discard(), write));
}

/** Runs a command's printing, to stdout or to a file. On stdout, what came before an error is still printed. */
export function withOutput(produce: (out: Output) => unknown, path?: string, deflate?: Deflater): Promise<void> {
  return withOutputSink(path, (sink) => writeBatched(sink, (writer) => produce(new Output(writer)), deflate));
}
