// The server of `tfproto view`. Below /TOKEN/ it has the page, `files.json`, and each shared file as `files/NAME`.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Warning } from "../../../io/warning.js";
import { reasonOf } from "../../../node/system-error.js";
import { Refusal } from "./refusal.js";
import { sendFile } from "./send-file.js";
import { openPage } from "./send-page.js";
import type { SharedFiles } from "./shared-files.js";

const ADDRESS = "127.0.0.1";

/** Another site can point its own name at this address, but cannot send ours as the Host. A tunnel may change the port. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

function isSameText(a: string, b: string): boolean {
  return Buffer.byteLength(a) === Buffer.byteLength(b) && timingSafeEqual(Buffer.from(a), Buffer.from(b));
}

/** Checks who is asking, and returns the path that follows the token. */
function admit({ headers, method, url = "" }: IncomingMessage, token: string): string {
  if (!OWN_HOST.test(headers.host ?? "")) throw new Refusal(403, `this server answers only as ${ADDRESS} or localhost`);
  const [, given = "", ...rest] = url.split("?")[0].split("/");
  if (!isSameText(given, token)) throw new Refusal(403, "use the whole address that tfproto view printed");
  if (method !== "GET" && method !== "HEAD") throw new Refusal(405, "this server only reads", { Allow: "GET, HEAD" });
  // The page's own addresses are relative to that slash.
  if (rest.length === 0) throw new Refusal(308, "the address ends in a slash", { Location: `/${token}/` });
  try {
    return decodeURIComponent(rest.join("/"));
  } catch {
    throw new Refusal(400, "the address is not valid");
  }
}

async function sendListing(files: SharedFiles, response: ServerResponse): Promise<void> {
  const warnings: string[] = [];
  const listed = await files.list({ onWarning: ({ message }: Warning) => warnings.push(message) });
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ files: listed, warnings }));
}

function sendFailure(error: unknown, response: ServerResponse): void {
  // Cutting the reply off is the only way left to say that it is not whole.
  if (response.headersSent) return void response.destroy();
  const { status, message, headers } = error instanceof Refusal ? error : new Refusal(500, reasonOf(error));
  response.writeHead(status, { ...headers, "Content-Type": "text/plain; charset=utf-8" }).end(message);
}

/** Starts to serve, and returns the page's address. A port of 0 is any free one. */
export async function startServer(files: SharedFiles | undefined, port: number): Promise<string> {
  const token = randomBytes(16).toString("hex");
  const sendPage = await openPage(files !== undefined);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(new Headers(HEADERS));
    const path = admit(request, token);
    if (files && path === "files.json") return sendListing(files, response);
    if (files && path.startsWith("files/")) return sendFile(files, path.slice("files/".length), request, response);
    return sendPage(path || "index.html", response);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => sendFailure(error, response));
  });
  await once(server.listen(port, ADDRESS), "listening");
  return `http://${ADDRESS}:${(server.address() as AddressInfo).port}/${token}/`;
}
