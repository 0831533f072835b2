// Prints text format within the memory limit, and finds out whether it leaves anything out.
import type { DescMessage, Message, Registry } from "@bufbuild/protobuf";
import { someMessage } from "../fit/fit.js";
import { decode } from "../message/binary.js";
import type { AnyMessage } from "../message/codec.js";
import { codecFor } from "../message/described/codec-for.js";
import { tooLargeToPrint } from "../wire/decoded-size.js";
import { LightMessage } from "./light-message.js";
import type { Printed } from "./printing.js";
import { estimated } from "./text-cost.js";
import { toText } from "./text-format.js";

function packedSchema(message: AnyMessage, registry: Registry): DescMessage | undefined {
  if (message.$typeName !== "google.protobuf.Any") return undefined;
  return registry.getMessage(message.typeUrl.slice(message.typeUrl.lastIndexOf("/") + 1));
}

/** Whether the message, or one in an `Any` inside it, has a field that is neither its type's nor a known extension. */
function hasUnprintableFields(schema: DescMessage, root: Message, registry: Registry): boolean {
  return someMessage(codecFor(schema), root, (message) => {
    if (message.$unknown) {
      const extended = registry.getMessage(message.$typeName);
      if (message.$unknown.some(({ no }) => !extended || !registry.getExtensionFor(extended, no))) return true;
    }
    const packed = packedSchema(message, registry);
    return packed !== undefined && hasUnprintableFields(packed, decode(codecFor(packed), message.value), registry);
  });
}

export function printText(
  schema: DescMessage,
  message: Message,
  { registry, prefix, maxDecodedBytes }: { registry: Registry; prefix: string; maxDecodedBytes: number },
): Printed {
  const light = new LightMessage(message);
  if (light.cost > maxDecodedBytes) {
    throw tooLargeToPrint(maxDecodedBytes, estimated("printing it", light.cost));
  }
  return {
    text: light.restore(prefix + toText(schema, light.message, { registry })),
    dropsFields: light.mayHaveUnknownFields && hasUnprintableFields(schema, light.message, registry),
  };
}
