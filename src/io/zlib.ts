// What `#zlib` provides. It is Node's zlib where there is one, at three times the speed, and pako elsewhere:
// a browser's DecompressionStream refuses a second gzip member, and its CompressionStream cannot flush.

export type ZlibFormat = "gzip" | "zlib";

export interface Inflated {
  output: Uint8Array[];
  /** How many of the bytes lie after the end of the stream. */
  unused: number;
  /** The inflater's words, if the bytes are damaged. */
  damage?: string | undefined;
}

export interface Inflater {
  push(bytes: Uint8Array): Promise<Inflated>;
  /** Frees the inflater. Resolves to whether the stream was whole. */
  end(): Promise<boolean>;
}

/** `more` may hold output back; after `flush`, all that was pushed can be inflated. */
export type DeflateStep = "more" | "flush" | "end";

export type Deflater = (bytes: Uint8Array, step: DeflateStep) => Promise<Uint8Array[]>;
