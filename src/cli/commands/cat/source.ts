// The messages, or the bare records, of all of `cat`'s files.
import type { Message } from "@bufbuild/protobuf";
import { bodyDecoder } from "../../../convert/decode.js";
import type { FormatReadOptions } from "../../../convert/formats/contract.js";
import type { MessageFormat } from "../../../convert/formats/registry.js";
import { FormatInDoubt, formatOf, type MessageFile, readAs } from "../../../convert/read.js";
import { readMatching } from "../../../dataset/matching-records.js";
import type { ExampleFilter } from "../../../example/filter.js";
import { findOtherType } from "../../../inspect/other-type.js";
import { flatten } from "../../../io/flatten.js";
import type { NamedSource } from "../../../io/source.js";
import type { MessageClass } from "../../../message/full-class.js";
import { copyPayload, type TakePayload } from "../../../tfrecord/find-records.js";
import { heapBudget } from "../../heap.js";
import { messageOf, UsageError } from "../../report.js";
import { Schemas } from "../../schemas.js";
import { holdsRecords, openFileOfMessages, recognize } from "./files.js";
import type { ReadOptions } from "./options.js";
import { secondOpinion } from "./second-opinion.js";

const ROWS_HINTS: Partial<Record<MessageFormat, string>> = {
  json: "; if it holds plain rows, give --from rows",
  text: "; if it is a table, give --from csv",
};

function isExampleType({ typeName }: MessageClass): boolean {
  return /^tensorflow\.(Sequence)?Example$/.test(typeName);
}

async function* matching(
  type: MessageClass,
  messages: AsyncIterable<Message> | Message[],
  filter: ExampleFilter,
): AsyncGenerator<Message> {
  for await (const message of messages) if (filter.matches(type.toBinary(message))) yield message;
}

/** The messages of several files, which have one type. It remembers how the latest was read, for what goes wrong. */
export class MessageSource implements AsyncIterable<Message> {
  file: NamedSource;
  format: MessageFormat | undefined;
  readonly #readOptions: FormatReadOptions;

  /** `first` is the first of the files, if it had to be opened to find the type. */
  constructor(
    readonly type: MessageClass,
    private readonly files: readonly NamedSource[],
    private readonly options: ReadOptions,
    schemas: Schemas,
    private readonly first?: MessageFile,
  ) {
    if (options.filter && !isExampleType(type)) {
      throw new UsageError(`--where is only for Examples, and this is ${type.typeName}`);
    }
    this.file = files[0];
    const { recover, onWarning } = options;
    this.#readOptions = { recover, registry: schemas.own, onWarning, ...heapBudget() };
  }

  [Symbol.asyncIterator](): AsyncIterator<Message> {
    return this.read();
  }

  /** A record that `shortcut` makes something of is not decoded, and gives that in place of its message. */
  read<Item = never>(shortcut?: TakePayload<Item>): AsyncIterableIterator<Message | Item> {
    return flatten<Message | Item>(this.#readByFile(shortcut));
  }

  async *#readByFile<Item>(shortcut?: TakePayload<Item>): AsyncGenerator<AsyncIterable<Message | Item> | Message[]> {
    for (const [index, file] of this.files.entries()) {
      this.file = file;
      this.format = undefined;
      const opened = (index === 0 && this.first) || (await openFileOfMessages(file, this.options));
      try {
        this.format = await formatOf(this.type, opened, this.#readOptions);
        if (opened !== this.first) await this.#checkType(opened);
        yield await this.#read(opened, shortcut);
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

  async #checkType({ ahead }: MessageFile): Promise<void> {
    const other = this.format && (await findOtherType(this.type, ahead, this.format));
    if (other) throw new Error(`the file holds ${other.type}`);
  }

  async #read<Item>(
    file: MessageFile,
    shortcut?: TakePayload<Item>,
  ): Promise<AsyncIterable<Message | Item> | Message[]> {
    if (this.format === "json" && this.type.typeName === "tensorflow.GraphDef") {
      const graph = await (await import("./tfjs.js")).readIfTfjsModel(file);
      if (graph) return [graph];
    }
    const { filter } = this.options;
    if ((filter || shortcut) && this.format === "tfrecord") {
      const decode = bodyDecoder(this.type, this.#readOptions);
      const take: TakePayload<Message | Item> = (...range) => shortcut?.(...range) ?? decode(...range);
      return readMatching(file.input, filter, take, this.#readOptions);
    }
    const messages = await readAs(this.type, file.input, this.format, this.#readOptions);
    return filter ? matching(this.type, messages, filter) : messages;
  }

  async #explain(cause: unknown): Promise<unknown> {
    const { name } = this.file;
    if (cause instanceof FormatInDoubt) {
      return new UsageError(`${name}: ${cause.reason}; give --from${await this.hint()}`, { cause });
    }
    if (!this.format) return cause;
    const rowsHint = (isExampleType(this.type) && ROWS_HINTS[this.format]) || "";
    const attempt = `cannot read as ${this.type.typeName} in ${this.format} format`;
    const reason = messageOf(cause).replace(`${name}: `, "");
    return new Error(`${name}: ${attempt}: ${reason}${(await this.hint()) || rowsHint}`, { cause });
  }
}

/** The messages of `files`, in the type that the first one shows. Undefined if that file is empty. */
async function recognizedSource(
  files: readonly NamedSource[],
  first: MessageFile,
  options: ReadOptions,
  schemas: Schemas,
): Promise<MessageSource | undefined> {
  const found = await recognize(first);
  return found && new MessageSource(await schemas.loadType(found.typeName), files, options, schemas, found.file);
}

/** Takes the type from the first file that is not empty. Undefined if all are. */
export async function openUntyped(
  files: readonly NamedSource[],
  options: ReadOptions,
  schemas: Schemas,
): Promise<MessageSource | undefined> {
  for (const [index, file] of files.entries()) {
    const opened = await openFileOfMessages(file, options);
    try {
      const source = await recognizedSource(files.slice(index), opened, options, schemas);
      if (source) return source;
    } catch (error) {
      await opened.input.close();
      throw error;
    }
  }
  return undefined;
}

/** Records are copied as they are, so their type need not be known. Any other file must show its type. */
export async function* payloadsOf(files: readonly NamedSource[], options: ReadOptions): AsyncGenerator<Uint8Array> {
  const { readPayloads } = await import("../../../convert/formats/tfrecord.js");
  for (const file of files) {
    const opened = await openFileOfMessages(file, options);
    try {
      if (await holdsRecords(opened)) {
        const { filter } = options;
        yield* filter ? readMatching(opened.input, filter, copyPayload, options) : readPayloads(opened.input, options);
        continue;
      }
      const source = await recognizedSource([file], opened, options, new Schemas());
      if (source) for await (const message of source) yield source.type.toBinary(message);
    } finally {
      await opened.input.close();
    }
  }
}
