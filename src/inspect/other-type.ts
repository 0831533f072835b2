// Nearly any bytes decode as any type, so a file that is read as the wrong one gives wrong messages and no error.
import { FORMATS, type MessageFormat } from "../convert/formats/registry.js";
import { fitOf, type Sample, someMessage } from "../fit/fit.js";
import { withNewerXla } from "../fit/newer-xla.js";
import { type Input, openInput } from "../io/input.js";
import { peek } from "../io/zlib/inflate.js";
import { type AnyMessage, type Codec, fieldsOf, singularValue } from "../message/codec.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { HEADER_BYTES } from "../tfrecord/layout.js";
import type { Identity } from "./identify.js";
import { intactRecords, sampleFrames } from "./samples.js";

const HEAD_BYTES = 1 << 16;
/** Most tags are control characters, so a message that is taken for a string has some. */
const CONTROL = /[^\P{Cc}\t\n\r]/u;

/** The head of a file, and the messages in it. */
interface Start {
  readonly head: Uint8Array;
  readonly samples: readonly Sample[];
}

/** Of a stream it waits only for the first message, so that a slow pipe is not held up. */
async function startOfFile(input: Input, format: MessageFormat): Promise<Start> {
  for (let size = FORMATS[format].isStream ? 1 : HEAD_BYTES; ; ) {
    const hasEnded = (await peek(input, size)).length < size;
    const head = await peek(input, Math.min(input.buffer.available, HEAD_BYTES));
    if (format === "binary") return { head, samples: [{ bytes: head, isPartial: !hasEnded }] };
    const samples = format === "tfrecord" ? intactRecords(head) : sampleFrames(head);
    if (samples.length > 0) return { head, samples };
    if (hasEnded || head.length === HEAD_BYTES) {
      const bodyStart = format === "tfrecord" ? HEADER_BYTES : head.findIndex((byte) => byte < 0x80) + 1;
      return { head, samples: [{ bytes: head.subarray(bodyStart), isPartial: true }] };
    }
    size = head.length + 1;
  }
}

function hasMessageInString(message: AnyMessage, codec: Codec): boolean {
  return fieldsOf(codec).some((field) => {
    if (field.scalar !== "string" || field.label === "map") return false;
    const texts: (string | undefined)[] =
      field.label === "list" ? message[field.local] : [singularValue(field, message)];
    return texts.some((text) => text && CONTROL.test(text));
  });
}

function fitsCleanly(type: MiniClass, sample: Sample): boolean {
  const fit = fitOf(withNewerXla(type), sample);
  return !!fit && !fit.hasUnknownFields && !someMessage(codecOf(type), fit.message, hasMessageInString);
}

/**
 * What an inflated input is, if it is known to hold another type and does not fit this one. It leaves the input
 * unread. JSON and text format name their fields, so reading them finds a wrong type by itself.
 */
export async function findOtherType(
  type: MiniClass,
  input: Input,
  format: MessageFormat,
): Promise<Identity | undefined> {
  if (format === "json" || format === "text") return undefined;
  const { head, samples } = await startOfFile(input, format);
  if (samples.every((sample) => fitsCleanly(type, sample))) return undefined;
  const { identify } = await import("./identify.js");
  const found = await identify(head.length < HEAD_BYTES ? openInput(head) : input, undefined);
  return found.type !== null && found.type !== type.typeName ? found : undefined;
}
