import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium } from "playwright";
import { chromiumPath } from "./tools.js";

export const launchChromium = () =>
  chromium.launch({ executablePath: chromiumPath(), args: ["--disable-quic", "--disable-gpu"] });

/** A server on the loopback address. */
export async function serve(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
