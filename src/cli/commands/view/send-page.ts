// Answers a request for a part of the built inspector.
import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { extname } from "node:path";
import { openDirectory } from "../../../node/paths/directory.js";
import { Refusal } from "./refusal.js";

/** From dist/bin, where the command runs. */
const FOLDER = new URL("../inspector/", import.meta.url);

const TYPES: Partial<Record<string, string>> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
};

/** Tells the page that there are files to open, and where their list is. */
const LISTING_LINK = '<link id="shared-files" rel="alternate" href="files.json" />';

export type SendPage = (name: string, response: ServerResponse) => Promise<void>;

export async function openPage(hasFiles: boolean): Promise<SendPage> {
  const paths = new Map((await openDirectory(FOLDER)).map(({ name, path }) => [name, path]));
  return async (name, response) => {
    const path = paths.get(name);
    if (path === undefined) throw new Refusal(404, "there is no such page");
    const bytes = await readFile(path);
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    response.end(hasFiles && name === "index.html" ? `${bytes}`.replace("</head>", `${LISTING_LINK}</head>`) : bytes);
  };
}
