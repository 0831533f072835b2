import { Deflate, Inflate, Z_FINISH, Z_NO_FLUSH, Z_SYNC_FLUSH, type ZStream } from "pako";
import type { ByteSource } from "../source.js";
import type { Deflater, Inflater, ZlibFormat } from "./contract.js";
import { everyMember, type MemberInflater } from "./members.js";

/** zlib's convention: a 32 KiB window, plus 16 for gzip's header and trailer. */
const WINDOW_BITS = { zlib: 15, gzip: 31 };

function createMember(format: ZlibFormat): MemberInflater {
  const engine = new Inflate({ windowBits: WINDOW_BITS[format], chunkSize: 1 << 15 });
  const output: Uint8Array[] = [];
  let stream: ZStream;
  engine.onStart = (started) => {
    stream = started;
  };
  engine.onData = (chunk) => void output.push(chunk);
  return {
    async push(bytes) {
      if (engine.ended) return { output: [], unused: bytes.length };
      engine.push(bytes, Z_SYNC_FLUSH);
      const damage = engine.err ? new Error(engine.msg) : undefined;
      // pako does not hand over what it inflated just before the damage.
      if (damage) output.push(stream.output.subarray(0, stream.next_out));
      return { output: output.splice(0), unused: stream.avail_in, damage };
    },
    close() {},
  };
}

export function createInflater(format: ZlibFormat, _source?: ByteSource): Inflater {
  return everyMember(format, createMember);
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
