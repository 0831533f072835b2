import { createWriteStream, mkdirSync, openSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { threadId } from "node:worker_threads";
import { EventWriter } from "../events/write.js";
import { checkPath } from "./files.js";

let filesMade = 0;

/** Starts a new event file in a run's directory, making the directory if need be. */
export function createEventWriter(directory: string): EventWriter {
  mkdirSync(checkPath(directory), { recursive: true });
  // A run's files are read in name order, so the count is padded.
  const time = Math.floor(Date.now() / 1000);
  const name = `events.out.tfevents.${time}.${hostname()}.${process.pid}.${threadId}.${`${filesMade++}`.padStart(4, "0")}`;
  return new EventWriter(createWriteStream("", { fd: openSync(join(directory, name), "wx") }));
}
