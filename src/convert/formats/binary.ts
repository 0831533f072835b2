// One message, with no framing.
import type { Message } from "@bufbuild/protobuf";
import type { BatchWriter } from "../../io/batch-writer.js";
import { type Input, readAllBytes } from "../../io/input.js";
import type { MessageClass } from "../../message/full-class.js";
import { wholeDecoder } from "../decode.js";
import { type FormatReadOptions, type MessageWriter, TooManyMessages } from "./contract.js";

export async function* read(type: MessageClass, input: Input, options: FormatReadOptions): AsyncGenerator<Message> {
  yield wholeDecoder(type, options)(await readAllBytes(input, options));
}

/** Writes nothing until the message is known to be the only one. End to end, several would read back merged. */
export function createWriter(type: MessageClass, out: BatchWriter): MessageWriter {
  let only: Uint8Array | undefined;
  return {
    write(message) {
      if (only) throw new TooManyMessages("binary holds one message, and there are more");
      only = type.toBinary(message);
    },
    end() {
      if (!only) throw new RangeError("binary holds one message, and there is none");
      return out.write(only);
    },
  };
}
