// Answers a request for one shared file, or for a range of it.
import type { FileHandle } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import parseRange from "range-parser";
import { Refusal } from "./refusal.js";
import { type SharedFiles, versionOf } from "./shared-files.js";

/** A user's file is only ever bytes to a browser, even if it is opened by its address. */
const HEADERS = {
  "Accept-Ranges": "bytes",
  "Content-Disposition": "attachment",
  "Content-Security-Policy": "sandbox",
  "Content-Type": "application/octet-stream",
};

/** The range that is asked for, with its last byte as `end`. HTTP lets a server ignore all but a single, valid one. */
function wantedRange({ headers }: IncomingMessage, size: number): parseRange.Range | undefined {
  const ranges = headers.range === undefined ? undefined : parseRange(size, headers.range);
  if (ranges === -1) throw new Refusal(416, `the file has only ${size} bytes`, { "Content-Range": `bytes */${size}` });
  return typeof ranges === "object" && ranges.type === "bytes" && ranges.length === 1 ? ranges[0] : undefined;
}

async function send(name: string, file: FileHandle, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const stats = await file.stat();
  if (!stats.isFile()) throw new Refusal(404, "there is no such file");
  const tag = `"${versionOf(name, stats)}"`;
  if ((request.headers["if-match"] ?? tag) !== tag) throw new Refusal(412, "the file has changed");
  const range = wantedRange(request, stats.size);
  const { start, end } = range ?? { start: 0, end: stats.size - 1 };
  if (range) response.setHeader("Content-Range", `bytes ${start}-${end}/${stats.size}`);
  response.writeHead(range ? 206 : 200, { ...HEADERS, "Content-Length": end - start + 1, ETag: tag });
  if (request.method !== "HEAD" && end >= start) {
    const bytes = file.createReadStream({ start, end, autoClose: false, highWaterMark: 1 << 20 });
    await pipeline(bytes, response, { end: false });
    // The page would wait for the missing bytes for ever.
    const isWhole = bytes.bytesRead === end - start + 1;
    if (!isWhole) throw new Error(`${name}: the file shrank while it was being read`);
  }
  response.end();
}

export async function sendFile(
  files: SharedFiles,
  name: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const file = await files.open(name);
  if (!file) throw new Refusal(404, "there is no such file");
  try {
    await send(name, file, request, response);
  } finally {
    await file.close();
  }
}
