// What writing JSON and writing text format share.
import type { Message, Registry } from "@bufbuild/protobuf";
import { hasNewerOriginalValues } from "../fit/newer-xla.js";
import type { BatchWriter } from "../io/batch-writer.js";
import { warnOfLoss } from "../io/warning.js";
import type { MessageClass } from "../message/full-class.js";
import { withAnyTypes } from "../schema/any-types.js";
import { escapeInLines } from "../text/escape.js";
import { EncodeError } from "../wire/errors.js";
import type { ConvertOptions } from "./formats/contract.js";

export interface Printed {
  /** The text, or its pieces if it may be too long to hold. */
  readonly text: string | Iterable<string>;
  /** Whether the message has fields that the text lacks. */
  readonly dropsFields: boolean;
}

/** JSON or text format. */
export interface Notation {
  readonly name: string;
  print(message: Message, registry: Registry): Printed;
}

/** Prints one file's messages to `out`, safely for a terminal. It tells once of unknown fields that are dropped. */
export class Printer {
  #count = 0;
  #hasDroppedFields = false;

  constructor(
    private readonly type: MessageClass,
    private readonly notation: Notation,
    private readonly out: BatchWriter,
    private readonly options: ConvertOptions,
  ) {}

  /** Writes nothing of a message that cannot be printed. */
  write(message: Message): Promise<void> | undefined {
    const printed = withAnyTypes((registry) => this.#print(message, registry), this.options.registry);
    return printed instanceof Promise
      ? printed.then((late) => this.#send(message, late))
      : this.#send(message, printed);
  }

  #print(message: Message, registry: Registry): Printed {
    try {
      return this.notation.print(message, registry);
    } catch (cause) {
      const { code, path } = cause instanceof EncodeError ? cause : ({} as Partial<EncodeError>);
      const subject = `message ${this.#count} cannot be written as ${this.notation.name}`;
      throw new EncodeError(`${subject}: ${(cause as Error).message}`, { code, path, cause });
    }
  }

  #send(message: Message, { text, dropsFields }: Printed): Promise<void> | undefined {
    if (dropsFields && !this.#hasDroppedFields) this.#warnOfDroppedFields(message);
    this.#count++;
    return typeof text === "string" ? this.out.write(escapeInLines(text)) : this.#sendPieces(text);
  }

  async #sendPieces(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) await this.out.write(escapeInLines(piece));
  }

  #warnOfDroppedFields(message: Message): void {
    this.#hasDroppedFields = true;
    const example = hasNewerOriginalValues(this.type, message) ? ", such as the original values of a newer XLA" : "";
    const warning = `${this.notation.name} output drops fields that are unknown to ${this.type.typeName}${example}`;
    warnOfLoss(this.options, { code: "unknown-fields", message: warning });
  }
}
