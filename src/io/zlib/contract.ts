// What `#zlib` provides. It is Node's zlib where there is one, at three times the speed, and pako elsewhere:
// a browser's DecompressionStream refuses a second gzip member, and its CompressionStream cannot flush.

export type ZlibFormat = "gzip" | "zlib";

export interface Inflated {
  /** All that the bytes give, up to any damage. */
  output: Uint8Array[];
  /** The inflater's own error, if the bytes are damaged. */
  damage?: Error | undefined;
}

export function outputSize({ output }: Inflated): number {
  return output.reduce((sum, chunk) => sum + chunk.length, 0);
}

/** How an input ends. A stray byte is a last one that comes where a stream could start, and can start none. */
export type Ending = "whole" | "cut" | "damaged" | "stray-byte";

/** Inflates a whole file, a piece at a time. Nothing is pushed after damage. */
export interface Inflater {
  push(bytes: Uint8Array): Promise<Inflated>;
  /** Frees the inflater. */
  end(): Promise<Ending>;
}

/** `more` may hold output back; after `flush`, all that was pushed can be inflated. */
export type DeflateStep = "more" | "flush" | "end";

export type Deflater = (bytes: Uint8Array, step: DeflateStep) => Promise<Uint8Array[]>;
