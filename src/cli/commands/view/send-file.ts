// Answers a request for one shared file, or for a range of it.
import type { FileHandle } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { type ByteRange, rangeOf } from "./range.js";
import { Refusal } from "./refusal.js";
import { type SharedFiles, versionOf } from "./shared-files.js";

/** A user's file is only ever bytes to a browser, even if it is opened by its address. */
const HEADERS = {
  "Accept-Ranges": "bytes",
  "Content-Disposition": "attachment",
  "Content-Security-Policy": "sandbox",
  "Content-Type": "application/octet-stream",
};

/** Only a GET has a range, and only if any `If-Range` names this version of the file. */
function wantedRange({ method, headers }: IncomingMessage, size: number, tag: string): ByteRange | undefined {
  const applies = method === "GET" && (headers["if-range"] ?? tag) === tag;
  return applies ? rangeOf(headers.range ?? "", size) : undefined;
}

function passesIfMatch({ headers }: IncomingMessage, tag: string): boolean {
  const wanted = headers["if-match"] ?? "*";
  return wanted === "*" || wanted.split(",").some((each) => each.trim() === tag);
}

async function send(name: string, file: FileHandle, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const stats = await file.stat();
  if (!stats.isFile()) throw new Refusal(404, "there is no such file");
  const tag = `"${versionOf(name, stats)}"`;
  if (!passesIfMatch(request, tag)) throw new Refusal(412, "the file has changed");
  const range = wantedRange(request, stats.size, tag);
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
