import { asBytes, classTag, isBytes } from "../wire/bytes.js";
import { refuse } from "../wire/errors.js";

/** Anything that bytes can be read from, or a promise of it. A producer may reuse its chunk. */
export type ByteSource = ReadySource | PromiseLike<ReadySource>;

/** A source that is no promise. A Node stream is an async iterable. */
export type ReadySource =
  | Uint8Array
  | ArrayBuffer
  | Blob
  | Response
  | ReadableStream<Uint8Array>
  | Iterable<Uint8Array>
  | AsyncIterable<Uint8Array>
  | NamedSource
  | (Sliceable & { readonly size: number });

/** A source with a name, which errors carry as `file`. */
export interface NamedSource {
  /** The file's name, or its path with `/` between folders. */
  readonly name: string;
  readonly source: ByteSource;
}

/** A file that can be read in part: a `Blob`, what `openFile` in `tfproto/node` gives, or an object of your own. */
export interface Sliceable {
  /** The bytes from `start` up to `end`. This may be a promise, such as that of a `fetch` with a `Range` header. */
  slice(start: number, end: number): ByteSource;
  /** The file's size in bytes. With it, the object is also a source of the whole file. */
  readonly size?: number | undefined;
}

/** An open source. */
export interface Chunks {
  next(): Promise<{ done?: boolean; value?: unknown }> | { done?: boolean; value?: unknown };
  /** Gives the source up before its end. */
  cancel(): unknown;
}

/** The method by which a file on disk gives our readers chunks in reused buffers, which it must not give its user. */
export const lendChunks: unique symbol = /*@__PURE__*/ Symbol();

export interface LendsChunks {
  [lendChunks](): AsyncIterator<Uint8Array>;
}

interface NodeReadable {
  path: unknown;
  readableEnded: boolean;
  readableDidRead: boolean;
  iterator(options: { destroyOnReturn: boolean }): AsyncIterator<unknown>;
  destroy(): void;
}

/** Sources are told apart by their members, because classes differ between realms and polyfills. */
type Probe = Partial<NamedSource & Blob & Response & ReadableStream & PromiseLike<ReadySource>> &
  Partial<LendsChunks & NodeReadable & Iterable<unknown> & AsyncIterable<unknown>>;

export function isChunk(value: unknown): value is Uint8Array | ArrayBuffer {
  return isBytes(value) || classTag(value) === "ArrayBuffer";
}

export function isNamed(source: unknown): source is NamedSource {
  return typeof (source as Probe)?.name === "string" && typeof (source as Probe).source === "object";
}

/** The name of a `NamedSource`, a `File` or a Node file stream. */
export function nameOf(source: unknown): string | undefined {
  return [(source as Probe)?.name, (source as Probe)?.path].find((name) => typeof name === "string");
}

/** The streams and iterators that have been given to a reader. To a second one they would seem empty. */
const taken = /*@__PURE__*/ new WeakSet<object>();

export function spentError(): TypeError {
  return new TypeError("the stream has already been read; open it again for each reader");
}

function take(stream: object): void {
  if (taken.has(stream)) throw spentError();
  taken.add(stream);
}

function streamChunks(stream: ReadableStream): Chunks {
  take(stream);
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

function iteratorOf(probe: Probe): Iterator<unknown> | AsyncIterator<unknown> | undefined {
  // At the end, a Node stream's usual iterator would destroy a socket that can still be written to.
  if ("readableEnded" in probe && probe.iterator) return probe.iterator({ destroyOnReturn: false });
  return probe[lendChunks]?.() ?? probe[Symbol.asyncIterator]?.() ?? probe[Symbol.iterator]?.();
}

function iteratorChunks(probe: Probe, iterator: Iterator<unknown> | AsyncIterator<unknown>): Chunks {
  if (probe.readableEnded && probe.readableDidRead) throw spentError();
  // A Node stream makes a new iterator over the same bytes each time.
  take("pipe" in probe ? probe : iterator);
  return {
    next: () => iterator.next(),
    cancel() {
      // A Node stream's iterator does nothing on `return` before its first read, or during one.
      if (typeof probe.destroy === "function") probe.destroy();
      return iterator.return?.();
    },
  };
}

function responseChunks(response: Response): Chunks {
  if (response.bodyUsed) throw spentError();
  const body = openSource(response.body ?? []);
  const next = (): Promise<never> =>
    Promise.reject(new Error(`${response.url || "the response"} has the HTTP status ${response.status}`));
  return response.ok ? body : { ...body, next };
}

function promisedChunks(promise: PromiseLike<ReadySource>): Chunks {
  const opened = Promise.resolve(promise).then(openSource);
  // The first read reports a failure, and may come later than it.
  opened.catch(() => {});
  return { next: async () => (await opened).next(), cancel: async () => (await opened).cancel() };
}

export function openSource(source: ByteSource): Chunks {
  if (isChunk(source)) return openSource([source as Uint8Array]);
  if (isNamed(source)) return openSource(source.source);
  const probe: Probe = typeof source === "object" && source !== null ? (source as Probe) : {};
  if (probe.getReader) return streamChunks(source as ReadableStream);
  // Iterables come before the rest, because they may have other members of any name.
  const iterator = iteratorOf(probe);
  if (iterator) return iteratorChunks(probe, iterator);
  if (probe.then) return promisedChunks(source as PromiseLike<ReadySource>);
  if (probe.stream) return streamChunks(probe.stream());
  if (probe.ok !== undefined) return responseChunks(source as Response);
  if (probe.slice && probe.size !== undefined) return openSource(probe.size > 0 ? probe.slice(0, probe.size) : []);
  return openSource(probe.source ?? refuse("a source of bytes, such as fetch(url) or openFile(path)", source));
}

export function asChunk(chunk: unknown): Uint8Array {
  // The text is not quoted, since it is most likely binary data that was decoded by mistake.
  if (typeof chunk === "string") throw new TypeError("expected bytes (set no text encoding), got a string");
  return asBytes(chunk as Uint8Array);
}
