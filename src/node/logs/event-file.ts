import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { threadId } from "node:worker_threads";
import { EventWriter } from "../../events/write.js";
import { checkPath } from "../paths/file-source.js";

let filesMade = 0;

/** An ordinary file stream needs the event loop, which a training loop may never reach. */
function synchronousFile(path: string): Writable {
  const fd = openSync(path, "wx");
  return new Writable({
    write(chunk, _, done) {
      try {
        writeFileSync(fd, chunk);
      } catch (error) {
        return done(Object.assign(error as Error, { path }));
      }
      done();
    },
    destroy(error, done) {
      closeSync(fd);
      done(error);
    },
  });
}

/**
 * Starts a new event file in a run's directory, making the directory if need be. Each value is in the file by the
 * time that its call returns.
 */
export function createEventWriter(directory: string | URL): EventWriter {
  const folder = checkPath(directory);
  mkdirSync(folder, { recursive: true });
  // A run's files are read in name order, so the count is padded.
  const time = Math.floor(Date.now() / 1000);
  const name = `events.out.tfevents.${time}.${hostname()}.${process.pid}.${threadId}.${`${filesMade++}`.padStart(4, "0")}`;
  return new EventWriter(synchronousFile(join(folder, name)));
}
