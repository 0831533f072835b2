import { Deflate, Inflate, Z_FINISH, Z_NO_FLUSH, Z_SYNC_FLUSH } from "pako";
import type { Deflater, Inflater, ZlibFormat } from "./zlib.js";

/** zlib's convention: a 32 KiB window, plus 16 for gzip's header and trailer. */
const WINDOW_BITS = { zlib: 15, gzip: 31 };

export function createInflater(format: ZlibFormat): Inflater {
  const engine = new Inflate({ windowBits: WINDOW_BITS[format], chunkSize: 1 << 15 });
  const output: Uint8Array[] = [];
  let stream = { avail_in: 0 };
  engine.onStart = (started) => {
    stream = started;
  };
  engine.onData = (chunk) => void output.push(chunk);
  return {
    async push(bytes) {
      if (engine.ended) return { output: [], unused: bytes.length };
      engine.push(bytes, Z_SYNC_FLUSH);
      return { output: output.splice(0), unused: stream.avail_in, damage: engine.err ? engine.msg : undefined };
    },
    end: async () => engine.ended,
  };
}

export function createDeflater(format: ZlibFormat): Deflater {
  const engine = new Deflate({ windowBits: WINDOW_BITS[format], chunkSize: 1 << 16 });
  const output: Uint8Array[] = [];
  engine.onData = (chunk) => void output.push(chunk);
  return async (bytes, step) => {
    engine.push(bytes, { more: Z_NO_FLUSH, flush: Z_SYNC_FLUSH, end: Z_FINISH }[step] as typeof Z_FINISH);
    return output.splice(0);
  };
}
