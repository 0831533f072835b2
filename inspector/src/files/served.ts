// The files that `tfproto view` shares with the page. They are read by range, and behave as a `File` does.
import { el } from "../ui/dom.js";
import { faultText } from "../ui/faults.js";
import type { Job } from "../ui/job.js";
import { Folder } from "./folder.js";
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

function stopped(cause: unknown): never {
  throw new Error("tfproto view has stopped. Start it again, and open the address that it prints.", { cause });
}

async function request(url: URL | string, headers?: HeadersInit): Promise<ArrayBuffer> {
  const response = await fetch(url, { headers }).catch(stopped);
  if (response.status === 404) throw new DOMException("the file is gone", "NotFoundError");
  if (response.status === 412 || response.status === 416) throw changed();
  // A server that was started again on the same port has another token.
  if (response.status === 403) stopped(await response.text());
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer().catch(async () => {
    // A reply is cut off if the server stops, or if the file shrinks under it.
    await fetch(url, { headers: { Range: "bytes=0-0" } }).catch(stopped);
    throw changed();
  });
}

class ServedBytes implements FileBytes {
  constructor(
    private readonly url: URL,
    readonly version: string,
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

interface ServedFile extends OpenFile {
  readonly source: ServedBytes;
}

/** The files as they are now. Those of `earlier` that have not changed are given again. */
async function listFiles(job: Job, listingUrl: string, earlier: readonly ServedFile[]): Promise<ServedFile[]> {
  const { files, warnings }: Listing = JSON.parse(new TextDecoder().decode(await request(listingUrl)));
  for (const message of warnings) job.warn({ message });
  const known = new Map(earlier.map((file) => [file.name, file]));
  return files.map(({ name, size, version }) => {
    const file = known.get(name);
    if (file?.source.size === size && file.source.version === version) return file;
    const url = new URL(`files/${encodeURIComponent(name)}`, listingUrl);
    return { name, source: new ServedBytes(url, version, 0, size) };
  });
}

/** The folder is listed this often. One that is slow to list is left alone for this many times as long as that took. */
const PAUSE_MS = 1500;
const PAUSE_FACTOR = 5;

/** The shared files, kept up to date until the job ends. While they cannot be listed, the job says why. */
export async function servedFolder(job: Job, listingUrl: string): Promise<Folder> {
  let files = await listFiles(job, listingUrl, []);
  const folder = new Folder(files, true);
  const fault = el("p", { className: "notice error", role: "status", hidden: true });
  const refresh = async (): Promise<void> => {
    const earlier = files;
    files = await listFiles(job, listingUrl, earlier);
    fault.hidden = true;
    if (files.length === earlier.length && files.every((file, i) => file === earlier[i])) return;
    folder.files = files;
    folder.changed();
  };
  const report = (error: unknown): void => {
    if (fault.hidden) fault.textContent = `The page no longer follows the files: ${faultText(error)}`;
    fault.hidden = false;
  };
  const look = async (): Promise<void> => {
    if (job.signal.aborted) return;
    const start = performance.now();
    if (!document.hidden) await refresh().catch(report);
    setTimeout(look, Math.max(PAUSE_MS, PAUSE_FACTOR * (performance.now() - start)));
  };
  job.add(fault);
  setTimeout(look, PAUSE_MS);
  return folder;
}
