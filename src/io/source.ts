import { asBytes, isArrayBuffer, isBytes } from "../wire/bytes.js";
import { describe } from "../wire/errors.js";

/** Anything that bytes can be read from. A Node stream is an async iterable. A producer may reuse its chunk. */
export type ByteSource =
  | Uint8Array
  | ArrayBuffer
  | Blob
  | Response
  | ReadableStream<Uint8Array>
  | Iterable<Uint8Array>
  | AsyncIterable<Uint8Array>
  | NamedSource;

/** A source with a name, which errors carry as `file`. */
export interface NamedSource {
  /** The file's name, or its path with `/` between folders. */
  readonly name: string;
  readonly source: ByteSource;
}

/** An open source. */
export interface Chunks {
  next(): Promise<{ done?: boolean; value?: unknown }> | { done?: boolean; value?: unknown };
  /** Gives the source up before its end. */
  cancel(): unknown;
}

/** Sources are told apart by their members, because classes differ between realms and polyfills. */
type Probe = Partial<NamedSource & Blob & Response & ReadableStream & Iterable<unknown> & AsyncIterable<unknown>> & {
  path?: unknown;
  destroy?(): void;
};

/** The name of a `NamedSource`, a `File` or a Node file stream. */
export function nameOf(source: ByteSource): string | undefined {
  const name = (source as Probe)?.name ?? (source as Probe)?.path;
  return typeof name === "string" ? name : undefined;
}

export function unnamed(source: ByteSource): ByteSource {
  const inner = (source as Probe)?.source;
  return inner === undefined || inner === source ? source : unnamed(inner);
}

function streamChunks(stream: ReadableStream): Chunks {
  // Safari's streams are not async iterable.
  const reader = stream.getReader();
  return {
    async next() {
      const result = await reader.read();
      if (result.done) reader.releaseLock();
      return result;
    },
    cancel() {
      // Not awaited: a branch of a tee settles only when the other is cancelled too.
      reader.cancel().catch(() => {});
      reader.releaseLock();
    },
  };
}

function responseChunks(response: Response): Chunks {
  if (response.bodyUsed) throw new TypeError("the response's body has already been read");
  const chunks = openSource(response.body ?? []);
  if (response.ok) return chunks;
  const error = new Error(`the response has status ${response.status}${response.url && `: ${response.url}`}`);
  return { next: () => Promise.reject(error), cancel: chunks.cancel };
}

export function openSource(source: ByteSource): Chunks {
  if (isBytes(source) || isArrayBuffer(source)) return openSource([asBytes(source)]);
  const probe: Probe = typeof source === "object" && source !== null ? (source as Probe) : {};
  if (probe.getReader) return streamChunks(source as ReadableStream);
  if (typeof probe.ok === "boolean") return responseChunks(source as Response);
  if (probe.stream) return streamChunks(probe.stream());
  const iterator = probe[Symbol.asyncIterator]?.() ?? probe[Symbol.iterator]?.();
  if (!iterator)
    throw new TypeError(`expected a source of bytes (a Uint8Array, Blob, Response or stream), got ${describe(source)}`);
  return {
    next: () => iterator.next(),
    cancel() {
      // A Node stream's iterator does nothing on `return` before its first read, or during one.
      probe.destroy?.();
      return iterator.return?.();
    },
  };
}

export function asChunk(chunk: unknown): Uint8Array {
  if (typeof chunk === "string")
    throw new TypeError("the source gave a string, not bytes: open it with no text encoding");
  return asBytes(chunk as Uint8Array);
}
