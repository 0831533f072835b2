import type { Message } from "@bufbuild/protobuf";
import { someMessage } from "../../convert/fit.js";
import { encodeLengthDelimited } from "../../extensions/delimited.js";
import type { MessageClass } from "../../message/full-class.js";
import { codecOf } from "../../message/mini-class.js";
import type { Output } from "../output.js";
import { escapeInLines, UsageError } from "../report.js";
import { anyTypes, withAnyTypes } from "./any-types.js";
import { type Format, TEXT_SEPARATOR } from "./formats.js";

/** A message that was read, and has no form in JSON or text. */
export class ConversionError extends Error {}

function hasUnknown(type: MessageClass, message: Message): boolean {
  return someMessage(codecOf(type), message, (inner) => {
    const packed = inner.$typeName === "google.protobuf.Any" && anyTypes.get(inner.typeUrl.replace(/.*\//, ""));
    return inner.$unknown !== undefined || (packed ? hasUnknown(packed, packed.fromBinary(inner.value)) : false);
  });
}

export async function writeRecords(out: Output, payloads: AsyncIterable<Uint8Array>): Promise<void> {
  const { RecordWriter } = await import("../../tfrecord/write.js");
  const writer = new RecordWriter(new WritableStream({ write: (chunk) => out.write(chunk) }));
  try {
    for await (const payload of payloads) await writer.write(payload);
  } finally {
    await writer.close();
  }
}

async function* encodeEach(type: MessageClass, messages: AsyncIterable<Message>): AsyncGenerator<Uint8Array> {
  for await (const message of messages) yield type.toBinary(message);
}

async function onlyOne(payloads: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  let only: Uint8Array | undefined;
  for await (const payload of payloads) {
    // End to end, they would read back as one merged message.
    if (only) throw new UsageError("binary holds one message, and there are more: use --to delimited, or --limit 1");
    only = payload;
  }
  if (!only) throw new Error("binary holds one message, and there is none");
  return only;
}

/** `onLoss` is called once, if JSON or text has to drop unknown fields. */
export async function writeAs(
  format: Format,
  type: MessageClass,
  messages: AsyncIterable<Message>,
  out: Output,
  onLoss: () => Promise<void>,
): Promise<void> {
  if (format === "binary") return out.write(await onlyOne(encodeEach(type, messages)));
  if (format === "tfrecord") return writeRecords(out, encodeEach(type, messages));
  if (format === "delimited") {
    for await (const message of messages) await out.write(encodeLengthDelimited(type, message));
    return;
  }
  const { toText } = format === "text" ? await import("@bufbuild/protobuf/txtpb") : { toText: undefined };
  let separator = "";
  let hasLost = false;
  let index = 0;
  const refuse = ({ message }: Error): never => {
    throw new ConversionError(`message ${index} cannot be written as ${format}: ${message}`);
  };
  for await (const message of messages) {
    const text = await withAnyTypes((registry) =>
      toText ? separator + toText(type.schema, message, { registry }) : `${type.toJsonString(message, { registry })}\n`,
    ).catch(refuse);
    index++;
    separator = `${TEXT_SEPARATOR}\n`;
    if (!hasLost && hasUnknown(type, message)) {
      hasLost = true;
      await onLoss();
    }
    await out.write(escapeInLines(text));
  }
}
