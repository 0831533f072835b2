// A message in each record.
import type { Message } from "@bufbuild/protobuf";
import type { BatchWriter } from "../../io/batch-writer.js";
import type { Input } from "../../io/input.js";
import type { MessageClass } from "../../message/full-class.js";
import { copyPayload, records } from "../../tfrecord/find-records.js";
import { readLive } from "../../tfrecord/live.js";
import { readFramed } from "../../tfrecord/read.js";
import { addRecord } from "../../tfrecord/write.js";
import { bodyDecoder } from "../decode.js";
import type { FormatReadOptions, MessageWriter } from "./contract.js";

/** Files of these are read while they grow, so a torn last record is only a warning. */
const LOG_TYPES = ["tensorflow.Event", "tensorflow.DebugEvent"];

export function read(type: MessageClass, input: Input, options: FormatReadOptions): AsyncIterable<Message> {
  const reader = LOG_TYPES.includes(type.typeName) ? readLive : readFramed;
  return reader(input, { ...options, compression: "none" }, (file) =>
    records(options, file, bodyDecoder(type, options)),
  );
}

/** Like `read`, for copying records whose type need not be known. */
export function readPayloads(input: Input, options: FormatReadOptions): AsyncIterable<Uint8Array> {
  return readFramed(input, { ...options, compression: "none" }, (file) => records(options, file, copyPayload));
}

export function createWriter(type: MessageClass, out: BatchWriter): MessageWriter {
  return { write: (message) => addRecord(out, type.toBinary(message)) };
}
