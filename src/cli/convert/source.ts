// The messages, or the bare records, of all of `cat`'s files.
import type { Message } from "@bufbuild/protobuf";
import type { FormatReadOptions } from "../../convert/format.js";
import type { MessageFormat } from "../../convert/formats.js";
import { FormatInDoubt, formatOf, type MessageFile, readAs } from "../../convert/read.js";
import type { NamedSource } from "../../io/source.js";
import type { MessageClass } from "../../message/full-class.js";
import { heapBudget } from "../heap.js";
import { messageOf, onWarning, UsageError } from "../report.js";
import type { Schemas } from "../schemas.js";
import { holdsRecords, openFileOfMessages, recognize } from "./files.js";
import type { CatOptions } from "./options.js";
import { secondOpinion } from "./second-opinion.js";

/** The messages of several files, which have one type. It remembers how the latest was read, for what goes wrong. */
export class MessageSource implements AsyncIterable<Message> {
  file: NamedSource;
  format: MessageFormat | undefined;
  readonly #readOptions: FormatReadOptions;

  /** `first` is the first of the files, if it had to be opened to find the type. */
  constructor(
    readonly type: MessageClass,
    private readonly files: readonly NamedSource[],
    private readonly options: CatOptions,
    schemas: Schemas,
    private readonly first?: MessageFile,
  ) {
    this.file = files[0];
    this.#readOptions = { recover: options.recover, registry: schemas.own, onWarning, ...heapBudget() };
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Message> {
    for (const [index, file] of this.files.entries()) {
      this.file = file;
      this.format = undefined;
      const opened = (index === 0 && this.first) || (await openFileOfMessages(file, this.options));
      try {
        this.format = await formatOf(this.type, opened, this.#readOptions);
        yield* await this.#read(opened);
      } catch (error) {
        throw await this.#explain(error);
      } finally {
        await opened.input.close();
      }
    }
  }

  /** How else the latest file might be read, to end a message with. */
  hint(): Promise<string> {
    return secondOpinion(this.file, this.type.typeName, this.format);
  }

  /** Releases the file that was opened early, which an iteration may never have come to. */
  async close(): Promise<void> {
    await this.first?.input.close();
  }

  async #read(file: MessageFile): Promise<AsyncIterable<Message> | Message[]> {
    if (this.format === "json" && this.type.typeName === "tensorflow.GraphDef") {
      const graph = await (await import("./tfjs.js")).readIfTfjsModel(file);
      if (graph) return [graph];
    }
    return readAs(this.type, file.input, this.format, this.#readOptions);
  }

  async #explain(cause: unknown): Promise<unknown> {
    const { name } = this.file;
    if (cause instanceof FormatInDoubt) {
      return new UsageError(`${name}: ${cause.reason}; give --from${await this.hint()}`, { cause });
    }
    if (!this.format) return cause;
    const attempt = `cannot read as ${this.type.typeName} in ${this.format} format`;
    const reason = messageOf(cause).replace(`${name}: `, "");
    return new Error(`${name}: ${attempt}: ${reason}${await this.hint()}`, { cause });
  }
}

/** Takes the type from the first file that is not empty. Undefined if all are. */
export async function openUntyped(
  files: readonly NamedSource[],
  options: CatOptions,
  schemas: Schemas,
): Promise<MessageSource | undefined> {
  for (const [index, file] of files.entries()) {
    const opened = await openFileOfMessages(file, options);
    try {
      const found = await recognize(opened);
      if (!found) continue;
      const type = await schemas.loadType(found.typeName);
      return new MessageSource(type, files.slice(index), options, schemas, found.file);
    } catch (error) {
      await opened.input.close();
      throw error;
    }
  }
  return undefined;
}

/** The records as they are, so their type need not be known. */
export async function* payloadsOf(files: readonly NamedSource[], options: CatOptions): AsyncGenerator<Uint8Array> {
  const { readPayloads } = await import("../../convert/formats/tfrecord.js");
  for (const file of files) {
    const opened = await openFileOfMessages(file, options);
    try {
      if (!(await holdsRecords(opened))) {
        throw new UsageError(`${file.name}: this is no TFRecord file, so give --type to convert it to one`);
      }
      yield* readPayloads(opened.input, { recover: options.recover, onWarning });
    } finally {
      await opened.input.close();
    }
  }
}
