// Runs `tfproto view` until the test ends.
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { startTfproto } from "./cli.js";

export async function startView(...args) {
  const child = startTfproto(["view", ...args]);
  onTestFinished(() => child.kill());
  const { value: url } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
  if (!url) throw new Error(await text(child.stderr));
  const { hostname, port, pathname } = new URL(url);
  /** Unlike `fetch`, this sends the path and the Host just as they are given. */
  async function ask(path, options = {}) {
    const sent = request({ hostname, port, path: path.startsWith("/") ? path : pathname + path, ...options });
    const [reply] = await once(sent.end(), "response");
    return { status: reply.statusCode, headers: reply.headers, body: await text(reply) };
  }
  return { child, url, port, ask, listing: async () => JSON.parse((await ask("files.json")).body) };
}
