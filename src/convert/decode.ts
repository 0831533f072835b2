// Decodes the binary messages of a file, which a newer XLA may have written.
import type { Message } from "@bufbuild/protobuf";
import { withNewerXla } from "../fit/newer-xla.js";
import type { MiniClass } from "../message/mini-class.js";
import { decodePayload } from "../tfrecord/find-records.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";

/** Decodes bytes that are one message. */
export function wholeDecoder(type: MiniClass, options: DecodedSizeOptions): (bytes: Uint8Array) => Message {
  const { fromBinary } = withNewerXla(type);
  return (bytes) => fromBinary(bytes, options);
}

/** Decodes the body of each frame or record. */
export function bodyDecoder(type: MiniClass, options: DecodedSizeOptions): ReturnType<typeof decodePayload<Message>> {
  return decodePayload(withNewerXla(type), options);
}
