// What writing JSON and writing text format share.
import type { DescMessage, Message, Registry } from "@bufbuild/protobuf";
import { someMessage } from "../fit/fit.js";
import { hasNewerOriginalValues } from "../fit/newer-xla.js";
import type { BatchWriter } from "../io/batch-writer.js";
import { warn } from "../io/warning.js";
import type { AnyMessage } from "../message/codec.js";
import type { MessageClass } from "../message/full-class.js";
import { codecOf } from "../message/mini-class.js";
import { withAnyTypes } from "../schema/any-types.js";
import { fromSchema } from "../schema/from-schema.js";
import { escapeInLines } from "../text/escape.js";
import { maxDecodedBytesOf } from "../wire/decoded-size.js";
import { EncodeError, type EncodeErrorCode } from "../wire/errors.js";
import type { ConvertOptions } from "./formats/contract.js";
import { LightMessage, type Spelling } from "./light-message.js";
import { overLimit } from "./text-cost.js";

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

/** JSON or text format. */
export interface Notation extends Spelling {
  readonly name: string;
  print(type: MessageClass, message: Message, registry: Registry): string;
}

/** Prints one file's messages to `out`, safely for a terminal. It warns once if unknown fields are dropped. */
export class Printer {
  /** How many messages have been written. */
  count = 0;
  #isWatching: boolean;
  readonly #maxCost: number;

  constructor(
    private readonly type: MessageClass,
    private readonly notation: Notation,
    private readonly out: BatchWriter,
    private readonly options: ConvertOptions,
  ) {
    this.#isWatching = options.onWarning !== undefined;
    this.#maxCost = maxDecodedBytesOf(options);
  }

  /** Writes `prefix` and the message, or nothing if the message cannot be printed. */
  async write(message: Message, prefix = ""): Promise<void> {
    const light = new LightMessage(message, this.notation);
    if (light.cost > this.#maxCost) {
      throw this.#refusal(overLimit("printing it", light.cost, this.#maxCost), { code: "too-large" });
    }
    const printed = await withAnyTypes((registry) => this.#print(light, registry), this.options.registry);
    this.count++;
    if (printed.dropsFields) this.#warnOfDroppedFields(message);
    for (const piece of light.restore(prefix + printed.text)) await this.out.write(escapeInLines(piece));
  }

  #print({ message, mayHaveUnknownFields }: LightMessage, registry: Registry): { text: string; dropsFields: boolean } {
    try {
      const text = this.notation.print(this.type, message, registry);
      const isSuspect = this.#isWatching && mayHaveUnknownFields;
      return { text, dropsFields: isSuspect && hasUnprintableFields(this.type, message, registry) };
    } catch (cause) {
      throw this.#refusal((cause as Error).message, { cause });
    }
  }

  #refusal(reason: string, facts: { code?: EncodeErrorCode; cause?: unknown }): EncodeError {
    return new EncodeError(`message ${this.count} cannot be written as ${this.notation.name}: ${reason}`, facts);
  }

  #warnOfDroppedFields(message: Message): void {
    this.#isWatching = false;
    const example = hasNewerOriginalValues(this.type, message) ? ", such as the original values of a newer XLA" : "";
    const warning = `${this.notation.name} output drops fields that are unknown to ${this.type.typeName}${example}`;
    warn(this.options, { code: "unknown-fields", message: warning });
  }
}
