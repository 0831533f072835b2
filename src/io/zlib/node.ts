import { once } from "node:events";
import { constants, createDeflate, createGunzip, createGzip, createInflate } from "node:zlib";
import { findRanges } from "../range.js";
import type { ByteSource } from "../source.js";
import type { Deflater, Inflater, ZlibFormat } from "./contract.js";
import { everyMember, type MemberInflater } from "./members.js";
import { withReplay } from "./replay.js";

/** zlib's thread stops each time it has filled this much, until the main thread is idle. */
const OUTPUT_BYTES = 1 << 20;

function createMember(format: ZlibFormat): MemberInflater {
  const engine = (format === "gzip" ? createGunzip : createInflate)({ chunkSize: OUTPUT_BYTES });
  const output: Uint8Array[] = [];
  let pushed = 0;
  /** Ends the call in progress: after an error, Node never calls back. */
  let settle: (error?: Error | null) => void = () => {};
  engine.on("data", (chunk) => output.push(chunk)).on("error", (error) => settle(error));
  return {
    async push(bytes) {
      pushed += bytes.length;
      const error = await new Promise<Error | null | undefined>((resolve) => {
        settle = resolve;
        engine.write(bytes, resolve);
      });
      while (engine.read() !== null);
      return { output: output.splice(0), unused: pushed - engine.bytesWritten, damage: error ?? undefined };
    },
    close: () => void engine.destroy(),
  };
}

/** `source` is where the bytes will come from, starting at its first. */
export function createInflater(format: ZlibFormat, source?: ByteSource): Inflater {
  const inflaters = {
    createQuick: () => everyMember(format, createMember),
    createExact: async () => (await import("./portable.js")).createInflater(format),
  };
  // A file that is open can be read on, though its path has gone.
  return withReplay(inflaters, async () => source && findRanges(source).catch(() => undefined));
}

export function createDeflater(format: ZlibFormat): Deflater {
  const engine = (format === "gzip" ? createGzip : createDeflate)({ chunkSize: 1 << 16 });
  const output: Uint8Array[] = [];
  engine.on("data", (chunk) => output.push(chunk));
  return async (bytes, step) => {
    await new Promise((resolve) => engine.write(bytes, resolve));
    if (step === "flush") await new Promise<void>((resolve) => engine.flush(constants.Z_SYNC_FLUSH, resolve));
    if (step === "end") await once(engine.end(), "end");
    while (engine.read() !== null);
    return output.splice(0);
  };
}
