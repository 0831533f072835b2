// What writing JSON and writing text format share.
import type { DescMessage, Message, Registry } from "@bufbuild/protobuf";
import { fromSchema } from "../extensions/from-schema.js";
import { escapeInLines } from "../io/escape.js";
import { warn } from "../io/warning.js";
import type { AnyMessage } from "../message/codec.js";
import type { MessageClass } from "../message/full-class.js";
import { codecOf } from "../message/mini-class.js";
import { EncodeError } from "../wire/errors.js";
import { withAnyTypes } from "./any-types.js";
import { someMessage } from "./fit.js";
import type { ConvertOptions } from "./format.js";
import { hasNewerOriginalValues } from "./newer-xla.js";

function packedSchema(message: AnyMessage, registry: Registry): DescMessage | undefined {
  if (message.$typeName !== "google.protobuf.Any") return undefined;
  return registry.getMessage(message.typeUrl.slice(message.typeUrl.lastIndexOf("/") + 1));
}

/** Whether the message, or one in an `Any` inside it, has a field that is neither its type's nor a known extension. */
function hasUnprintableFields(type: MessageClass, root: Message, registry: Registry): boolean {
  return someMessage(codecOf(type), root, (message) => {
    if (message.$unknown) {
      const schema = registry.getMessage(message.$typeName);
      if (message.$unknown.some(({ no }) => !schema || !registry.getExtensionFor(schema, no))) return true;
    }
    const schema = packedSchema(message, registry);
    if (!schema) return false;
    const packed = fromSchema(schema);
    return hasUnprintableFields(packed, packed.fromBinary(message.value), registry);
  });
}

/** Prints one file's messages, safely for a terminal. It warns once if unknown fields are dropped. */
export function createPrinter(
  type: MessageClass,
  format: string,
  print: (message: Message, registry: Registry) => string,
  options: ConvertOptions,
): (message: Message) => Promise<string> {
  let index = 0;
  let isWatching = options.onWarning !== undefined;
  const printWith = (message: Message, registry: Registry): [text: string, dropsFields: boolean] => {
    try {
      return [print(message, registry), isWatching && hasUnprintableFields(type, message, registry)];
    } catch (cause) {
      throw new EncodeError(`message ${index} cannot be written as ${format}: ${(cause as Error).message}`, { cause });
    }
  };
  return async (message) => {
    const [text, dropsFields] = await withAnyTypes((registry) => printWith(message, registry), options.registry);
    index++;
    if (dropsFields) {
      isWatching = false;
      const example = hasNewerOriginalValues(type, message) ? ", such as the original values of a newer XLA" : "";
      const warning = `${format} output drops fields that are unknown to ${type.typeName}${example}`;
      warn(options, { code: "unknown-fields", message: warning });
    }
    return escapeInLines(text);
  };
}
