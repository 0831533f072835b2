import type { Framing } from "../io/framing.js";
import type { Input } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import { warn } from "../io/warning.js";
import { DecodeError } from "../wire/errors.js";
import { type ReadRecordsOptions, readFramed } from "./read.js";

/** Reads a record file that may still be growing: a torn last record is a warning, and ends the items. */
export function readLive<Item>(
  source: ByteSource | Input,
  options: ReadRecordsOptions | undefined,
  makeFraming: (file: string | undefined) => Framing<Item>,
): AsyncIterableIterator<Item> {
  let isTorn = false;
  const forgiveTear = (error: unknown, file?: string): undefined => {
    if (!(error instanceof DecodeError && error.code === "truncated")) throw error;
    const message = `the last record, at byte ${error.offset}, is incomplete; the file may still be being written`;
    if (!isTorn) warn(options, { code: "torn-tail", message, file: file ?? error.file, offset: error.offset });
    isTorn = true;
  };
  const forgiving = (file: string | undefined): Framing<Item> => {
    const framing = makeFraming(file);
    return {
      next: framing.next,
      last(buffer) {
        try {
          return framing.last(buffer);
        } catch (error) {
          return forgiveTear(error, file);
        }
      },
    };
  };
  return readFramed(source, options, forgiving, options?.recover ? undefined : forgiveTear);
}
