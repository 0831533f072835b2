// Writes `cat`'s messages, or its bare records, to the outputs in turn.
import type { Message } from "@bufbuild/protobuf";
import { type ConvertOptions, TooManyMessages } from "../../../convert/formats/contract.js";
import { FORMATS, type MessageFormat } from "../../../convert/formats/registry.js";
import type { BatchWriter } from "../../../io/batch-writer.js";
import type { Warning } from "../../../io/warning.js";
import type { MessageClass } from "../../../message/full-class.js";
import { EncodeError } from "../../../wire/errors.js";
import { onWarning, UsageError } from "../../report.js";
import { inTurn } from "../../several-outputs.js";
import type { MessageSource } from "./source.js";

export async function writeRecords(payloads: AsyncIterable<Uint8Array>, outputs: BatchWriter[]): Promise<void> {
  const { addRecord } = await import("../../../tfrecord/write.js");
  const nextOutput = inTurn(outputs);
  for await (const payload of payloads) await addRecord(nextOutput(), payload);
}

export async function writeMessages(
  type: MessageClass,
  messages: AsyncIterable<Message>,
  outputs: BatchWriter[],
  options: ConvertOptions & { format: MessageFormat },
): Promise<void> {
  const { createWriter } = await FORMATS[options.format].load();
  const writers = outputs.map((out) => createWriter(type, out, options));
  const nextWriter = inTurn(writers);
  try {
    for await (const message of messages) await nextWriter().write(message);
  } catch (cause) {
    if (!(cause instanceof TooManyMessages)) throw cause;
    throw new UsageError(`${cause.message}: use --to delimited, or --limit 1`, { cause });
  }
  for (const writer of writers) await writer.end?.();
}

/** Runs `write`, and words its first warning and its failure in terms of how the input was read. */
export async function explainingSource(
  source: MessageSource,
  write: (onWarning: (warning: Warning) => void) => Promise<void>,
): Promise<void> {
  let warned: Promise<void> | undefined;
  const warnWithHint = ({ code, message }: Warning): void => {
    const { name } = source.file;
    if (code !== "unknown-fields") onWarning({ code, message });
    // Each shard's writer would say it again.
    else warned ??= source.hint().then((hint) => onWarning({ code, message: `${name}: ${message}${hint}` }));
  };
  try {
    await write(warnWithHint);
  } catch (cause) {
    if (!(cause instanceof EncodeError)) throw cause;
    const reading = `read as ${source.type.typeName} in ${source.format} format`;
    throw new Error(`${source.file.name}: ${reading}, ${cause.message}${await source.hint()}`, { cause });
  } finally {
    await warned;
  }
}
