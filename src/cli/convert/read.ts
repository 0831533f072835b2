import type { Message } from "@bufbuild/protobuf";
import { messageFrames } from "../../extensions/length-prefix.js";
import { maxBytesOf } from "../../io/framing.js";
import { type Input, iterate, readAllBytes } from "../../io/input.js";
import { lines } from "../../io/lines.js";
import { decodeText } from "../../io/text.js";
import type { MessageClass } from "../../message/full-class.js";
import { codecOf } from "../../message/mini-class.js";
import { onWarning } from "../report.js";
import { withAnyTypes } from "./any-types.js";
import { type Format, TEXT_SEPARATOR } from "./formats.js";

function syntaxErrorIn(text: string): string | undefined {
  try {
    JSON.parse(text);
  } catch (error) {
    return (error as Error).message;
  }
  return undefined;
}

async function parseJsonAt(type: MessageClass, text: string, firstLine: number): Promise<Message> {
  try {
    return await withAnyTypes((registry) => type.fromJsonString(text, { registry }));
  } catch (error) {
    const { message } = error as Error;
    const position = Number(/position (\d+)/.exec(message)?.[1] ?? 0);
    const hint = /^\s*\[/.test(text) ? "; give one message, or one a line, and not an array" : "";
    throw new Error(`line ${firstLine + text.slice(0, position).split("\n").length - 1}: ${message}${hint}`);
  }
}

/** One message a line if the first line is a whole JSON value, and otherwise one message in all. */
async function* readJson(type: MessageClass, input: Input): AsyncGenerator<Message> {
  let lineNumber = 0;
  let isFirst = true;
  for await (const { bytes, offset } of iterate(() => [input, lines(maxBytesOf(undefined))], undefined)) {
    // There are several if the file's lines end in a bare CR.
    const texts = decodeText(bytes, offset).split(/(?<=\n)/);
    for (const [i, line] of texts.entries()) {
      lineNumber++;
      if (line.trim() === "") continue;
      if (isFirst && syntaxErrorIn(line)) {
        const rest = decodeText(await readAllBytes(input, undefined), offset + bytes.length);
        return yield await parseJsonAt(type, texts.slice(i).join("") + rest, lineNumber);
      }
      isFirst = false;
      yield await parseJsonAt(type, line.trimEnd(), lineNumber);
    }
  }
}

async function* readText(type: MessageClass, input: Input): AsyncGenerator<Message> {
  const { parseText } = await import("../../convert/text-format.js");
  const text = decodeText(await readAllBytes(input, undefined));
  let start = 0;
  for (const part of text.split(new RegExp(`^(?=${TEXT_SEPARATOR}\\s*$)`, "m"))) {
    yield await withAnyTypes((registry) =>
      parseText(type.schema, part, registry, { offset: start, line: text.slice(0, start).split("\n").length }),
    );
    start += part.length;
  }
}

async function* readRecordFile(type: MessageClass, input: Input, recover: boolean): AsyncGenerator<Message> {
  const [{ decodePayload, records }, { readFramed }, { readLive }] = await Promise.all([
    import("../../tfrecord/find-records.js"),
    import("../../tfrecord/read.js"),
    import("../../tfrecord/live.js"),
  ]);
  const isLog = type.typeName === "tensorflow.Event" || type.typeName === "tensorflow.DebugEvent";
  const options = { recover, onWarning, compression: "none" } as const;
  yield* (isLog ? readLive : readFramed)(input, options, (file) => records(options, file, decodePayload(type)));
}

async function* readBinary(type: MessageClass, input: Input): AsyncGenerator<Message> {
  yield type.fromBinary(await readAllBytes(input, undefined));
}

/** The messages of an input that is already inflated. */
export function readAs(format: Format, type: MessageClass, input: Input, recover: boolean): AsyncIterable<Message> {
  if (format === "delimited") return iterate(() => [input, messageFrames(codecOf(type), undefined)], undefined);
  if (format === "tfrecord") return readRecordFile(type, input, recover);
  return { binary: readBinary, json: readJson, text: readText }[format](type, input);
}
