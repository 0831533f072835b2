// The formats of a file of messages. A new one is a module in `formats/`, and a row here.
import { meaningOfName } from "../../names/endings.js";
import { refuse } from "../../wire/errors.js";
import type { Format } from "./contract.js";

/** How a file holds its messages. Later releases may add formats. */
export type MessageFormat = "binary" | "delimited" | "json" | "text" | "tfrecord";

interface Row {
  readonly extensions: readonly string[];
  /** Whether an empty file is the ordinary way to hold no messages. */
  readonly isStream: boolean;
  /** A format's code loads only when a file needs it. */
  load(): Promise<Format>;
}

export const FORMATS: Readonly<Record<MessageFormat, Row>> = {
  binary: { extensions: ["binpb", "pb"], isStream: false, load: () => import("./binary.js") },
  delimited: { extensions: ["delimited"], isStream: true, load: () => import("./delimited.js") },
  json: { extensions: ["json", "jsonl", "ndjson"], isStream: false, load: () => import("./json.js") },
  text: {
    extensions: ["txtpb", "pbtxt", "textproto", "textpb", "prototxt"],
    isStream: false,
    load: () => import("./text.js"),
  },
  // Record files have too many names to list: `meaningOfName` knows them.
  tfrecord: { extensions: [], isStream: true, load: () => import("./tfrecord.js") },
};

export function isFormat(name: string): name is MessageFormat {
  return Object.hasOwn(FORMATS, name);
}

export function checkFormat(format: MessageFormat): MessageFormat {
  return isFormat(format) ? format : refuse(`a format (${Object.keys(FORMATS).join(", ")})`, format);
}

export function formatByName(name: string): MessageFormat | undefined {
  const { extension, isRecordName } = meaningOfName(name);
  const formats = Object.keys(FORMATS) as MessageFormat[];
  const listed = formats.find((format) => FORMATS[format].extensions.includes(extension));
  return listed ?? (isRecordName ? "tfrecord" : undefined);
}
