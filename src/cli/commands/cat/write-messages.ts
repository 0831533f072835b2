// Writes `cat`'s messages, or its bare records, to the outputs in turn.
import type { Message } from "@bufbuild/protobuf";
import { type FormatWriteOptions, TooManyMessages } from "../../../convert/formats/contract.js";
import { FORMATS, type MessageFormat } from "../../../convert/formats/registry.js";
import type { BatchWriter } from "../../../io/batch-writer.js";
import type { WarningOptions } from "../../../io/warning.js";
import type { MessageClass } from "../../../message/full-class.js";
import { EncodeError } from "../../../wire/errors.js";
import { onWarning, stopAtLoss, UsageError } from "../../report.js";
import { inTurn } from "../../several-outputs.js";
import type { CatOptions } from "./options.js";
import type { MessageSource } from "./source.js";
import type { Target } from "./target.js";

export async function writeRecords(payloads: AsyncIterable<Uint8Array>, outputs: BatchWriter[]): Promise<void> {
  const { addRecord } = await import("../../../tfrecord/write.js");
  const nextOutput = inTurn(outputs);
  for await (const payload of payloads) await addRecord(nextOutput(), payload);
}

export async function writeMessages(
  type: MessageClass,
  messages: AsyncIterable<Message>,
  outputs: BatchWriter[],
  options: FormatWriteOptions & { format: MessageFormat },
): Promise<void> {
  const { createWriter } = await FORMATS[options.format].load();
  const writers = await Promise.all(outputs.map((out) => createWriter(type, out, options)));
  const nextWriter = inTurn(writers);
  try {
    for await (const message of messages) {
      const waiting = nextWriter().write(message);
      if (waiting) await waiting;
    }
  } catch (cause) {
    if (!(cause instanceof TooManyMessages)) throw cause;
    throw new UsageError(`${cause.message}: use --to delimited, or --limit 1`, { cause });
  }
  for (const writer of writers) await writer.end?.();
}

/** Runs `write`, and words its failure in terms of how the input was read. */
export async function explainingSource(source: MessageSource, write: () => Promise<void>): Promise<void> {
  try {
    await write();
  } catch (cause) {
    if (!(cause instanceof EncodeError)) throw cause;
    const reading = `read as ${source.type.typeName} in ${source.format} format`;
    throw new Error(`${source.file.name}: ${reading}, ${cause.message}${await source.hint()}`, { cause });
  }
}

/**
 * What the writers warn through. Fields that the output cannot hold stop a file before it is committed. A stream gets
 * all the rest, and the command then exits 1.
 */
export function writerWarnings(
  { dropUnknown }: CatOptions,
  { isStream }: Target,
  source: MessageSource,
): WarningOptions {
  let isSettled = dropUnknown;
  return {
    onWarning(warning) {
      if (warning.code !== "unknown-fields") return onWarning(warning);
      // Each shard's writer would say it again.
      if (isSettled) return;
      isSettled = true;
      const message = `${source.file.name}: ${warning.message}; give --drop-unknown to accept that, or write a binary format`;
      (isStream ? onWarning : stopAtLoss)({ ...warning, message, isLoss: true });
    },
  };
}
