// The files that `tfproto view` shares with the page. They are read by range, and behave as a `File` does.
import type { FileBytes, OpenFile } from "./open-file.js";

interface Listing {
  readonly files: readonly { name: string; size: number; version: string }[];
  /** What was left out of the list, and why. */
  readonly warnings: readonly string[];
}

/**
 * A stream asks for one range at a time, because a reply that waited to be read would hold one of the browser's six
 * connections. The first range is small, since many readers want only a file's start, and each is twice the last.
 */
const FIRST_RANGE_BYTES = 1 << 18;
const LARGEST_RANGE_BYTES = 1 << 23;

const changed = (): Error => new DOMException("the file has changed", "NotReadableError");

async function request(url: URL | string, headers?: HeadersInit): Promise<ArrayBuffer> {
  const stopped = (cause: unknown): never => {
    throw new Error("tfproto view has stopped. Start it again, and open the address that it prints.", { cause });
  };
  const response = await fetch(url, { headers }).catch(stopped);
  if (response.status === 404) throw new DOMException("the file is gone", "NotFoundError");
  if (response.status === 412 || response.status === 416) throw changed();
  // A server that was started again on the same port has another token.
  if (response.status === 403) stopped(await response.text());
  if (!response.ok) throw new Error(await response.text());
  // The server cuts a reply off if the file shrinks under it.
  return response.arrayBuffer().catch(() => Promise.reject(changed()));
}

class ServedBytes implements FileBytes {
  constructor(
    private readonly url: URL,
    private readonly version: string,
    private readonly start: number,
    readonly size: number,
  ) {}

  slice(start: number, end: number): FileBytes {
    const size = Math.max(Math.min(end, this.size) - start, 0);
    return new ServedBytes(this.url, this.version, this.start + start, size);
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    if (this.size === 0) return new ArrayBuffer(0);
    const range = `bytes=${this.start}-${this.start + this.size - 1}`;
    const bytes = await request(this.url, { Range: range, "If-Match": `"${this.version}"` });
    if (bytes.byteLength !== this.size) throw changed();
    return bytes;
  }

  stream(): ReadableStream<Uint8Array> {
    let at = 0;
    let rangeBytes = FIRST_RANGE_BYTES;
    return new ReadableStream({
      pull: async (controller) => {
        if (at >= this.size) return controller.close();
        const bytes = await this.slice(at, at + rangeBytes).arrayBuffer();
        at += bytes.byteLength;
        rangeBytes = Math.min(2 * rangeBytes, LARGEST_RANGE_BYTES);
        controller.enqueue(new Uint8Array(bytes));
      },
    });
  }
}

export async function servedFiles(listingUrl: string, onWarning: (message: string) => void): Promise<OpenFile[]> {
  const { files, warnings }: Listing = JSON.parse(new TextDecoder().decode(await request(listingUrl)));
  for (const message of warnings) onWarning(message);
  return files.map(({ name, size, version }) => {
    const url = new URL(`files/${encodeURIComponent(name)}`, listingUrl);
    return { name, source: new ServedBytes(url, version, 0, size) };
  });
}
