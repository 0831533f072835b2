// `cat`'s part in writing Examples as plain rows.
import type { Message } from "@bufbuild/protobuf";
import type { RowFormat } from "../../../dataset/tables/row-formats.js";
import { type RowSource, rowOf, writeRows } from "../../../dataset/tables/write.js";
import { RecordRows } from "../../../example/rows/from-bytes.js";
import type { RowLayout } from "../../../example/rows/layout.js";
import type { PlainRow } from "../../../example/rows/values.js";
import type { BatchWriter } from "../../../io/batch-writer.js";
import type { WarningOptions } from "../../../io/warning.js";
import type { MessageClass } from "../../../message/full-class.js";
import { showProgress } from "../../report.js";
import type { CatOptions } from "./options.js";
import { limited, orderMessages } from "./order.js";
import { EXAMPLE, FeatureChoice, FLAG_WORDING } from "./plain-rows.js";
import { MessageSource } from "./source.js";

interface RowSettings {
  readonly format: RowFormat;
  readonly choice: FeatureChoice | undefined;
  readonly options: CatOptions;
  readonly warnings: WarningOptions;
}

/** The messages, with a row in place of each record that needs no decoding. */
function shortened(
  type: MessageClass,
  messages: AsyncIterable<Message>,
  rows: RecordRows,
): AsyncIterable<Message | PlainRow> {
  return messages instanceof MessageSource && type.typeName === EXAMPLE ? messages.read(rows.read) : messages;
}

/** Shows `layout` every Example that may be written. It stops quietly at a fault, which converting reports. */
export async function findColumns(
  type: MessageClass,
  messages: AsyncIterable<Message>,
  layout: RowLayout,
  { shuffle, output, ...range }: CatOptions,
): Promise<void> {
  const items = shortened(type, messages, new RecordRows("shapes", () => true));
  let count = 0;
  const progress = (): string => `finding the columns: ${count} records`;
  try {
    for await (const item of shuffle ? items : limited(items, range)) {
      layout.observe(rowOf(item as RowSource));
      count++;
      showProgress(progress);
    }
  } catch {}
}

export async function writeAsRows(
  type: MessageClass,
  messages: AsyncIterable<Message>,
  outputs: BatchWriter[],
  { format, choice: given, options, warnings }: RowSettings,
): Promise<void> {
  const choice = given ?? (await FeatureChoice.of(options));
  const { picker, spec, layout } = choice;
  const { shuffle, features, keepFormulas } = options;
  // A shuffle keeps messages, and a spec is checked against them.
  const items =
    shuffle || spec
      ? orderMessages(type, choice.pick(messages), options)
      : limited(choice.pick(shortened(type, messages, new RecordRows("values", picker.wants))), options);
  const settings = { format, features, keepFormulas, layout, ...FLAG_WORDING, ...warnings };
  await writeRows(items as AsyncIterable<RowSource>, outputs, settings);
}
