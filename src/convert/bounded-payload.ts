import type { Message } from "@bufbuild/protobuf";
import { survey } from "../fit/survey.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { decodePayload } from "../tfrecord/find-records.js";
import { checkDecodedSize, type DecodedSizeOptions, maxDecodedBytesOf } from "../wire/decoded-size.js";

/** The costliest bytes of a log or a dump are the two of an empty `TensorProto`, and they stay under this. */
const MOST_COST_PER_BYTE = 256;

/**
 * `decodePayload`, held to `maxDecodedBytes`. A record that is too short to pass the limit is not surveyed.
 * A decode class will not do: the survey needs the table of fields, to refuse a record before any of it is built.
 */
export function decodeBoundedPayload<Shape extends Message>(
  type: MiniClass<Shape>,
  options: DecodedSizeOptions | undefined,
): ReturnType<typeof decodePayload<Shape>> {
  const decode = decodePayload(type);
  const safeLength = maxDecodedBytesOf(options) / MOST_COST_PER_BYTE;
  return (buffer, start, end) => {
    if (end - start > safeLength)
      checkDecodedSize(survey(codecOf(type), buffer.bytes.subarray(start, end)).cost, options, buffer.offset);
    return decode(buffer, start, end);
  };
}
