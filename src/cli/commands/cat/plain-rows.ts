// `cat`'s part in reading and writing plain rows: the spec's file, the picked features, and what the user is told.
import type { Message } from "@bufbuild/protobuf";
import { FeaturePicker } from "../../../dataset/tables/picker.js";
import { type RowFile, RowReader } from "../../../dataset/tables/read.js";
import type { ChosenKind } from "../../../example/rows/column-kinds.js";
import { parseSpecFile, type RowSpec } from "../../../example/rows/row-spec.js";
import type { Example, SequenceExample } from "../../../gen/tensorflow/core/example/example_mini.js";
import { parseWhole } from "../../../io/zlib/inflate.js";
import type { MessageClass } from "../../../message/full-class.js";
import { decodeText } from "../../../text/decode.js";
import { DecodeError } from "../../../wire/errors.js";
import { heapBudget } from "../../heap.js";
import { openPath } from "../../inputs.js";
import { onWarning, printNote, showProgress, UsageError } from "../../report.js";
import { didYouMean } from "../../suggest.js";
import type { CatOptions } from "./options.js";

export type AnyExample = Example | SequenceExample;

const EXAMPLE = "tensorflow.Example";
const SEQUENCE_EXAMPLE = "tensorflow.SequenceExample";

function readSpec(path: string): Promise<RowSpec> {
  return parseWhole(openPath(path), undefined, (bytes) => {
    try {
      return parseSpecFile(decodeText(bytes));
    } catch (cause) {
      const reason = cause instanceof DecodeError ? cause.detail : (cause as Error).message;
      throw new UsageError(`${path}: cannot use the spec: ${reason}`, { cause });
    }
  });
}

/** What `--features` and `--spec` say. */
export class FeatureChoice {
  #isChecked = false;

  private constructor(
    readonly picker: FeaturePicker,
    readonly spec: RowSpec | undefined,
    private readonly picked: readonly string[],
  ) {}

  static async of({ features, spec }: CatOptions): Promise<FeatureChoice> {
    const picker = new FeaturePicker(features);
    return new FeatureChoice(
      picker,
      spec === undefined ? undefined : picker.narrow(await readSpec(spec)),
      features ?? [],
    );
  }

  /** Yields the Examples with only the picked features. Call `checkFound` after the last that is wanted. */
  async *pick(examples: AsyncIterable<Message>): AsyncGenerator<Message> {
    for await (const example of examples) {
      this.picker.prune(example as AnyExample);
      yield example;
    }
  }

  /** A picked feature that no row had may be a rare one, and gets a warning. If no row had any, that is an error. */
  checkFound(): void {
    if (this.#isChecked) return;
    this.#isChecked = true;
    const seen = [...this.picker.seen];
    const unseen = seen.length > 0 ? this.picker.unseen() : [];
    const faults = unseen.map((name) => `no row that was read has a feature "${name}"${didYouMean(name, seen)}`);
    if (faults.length > 0 && faults.length === this.picked.length) throw new UsageError(faults[0]);
    for (const message of faults) onWarning({ message });
  }
}

/** Refuses a type that has no rows in `format`, or no features to pick. */
export function checkRowType({ typeName }: MessageClass, format: string): void {
  if (typeName !== EXAMPLE && typeName !== SEQUENCE_EXAMPLE) {
    throw new UsageError(`only Examples have plain rows and features to pick, and this is ${typeName}`);
  }
  if (typeName === SEQUENCE_EXAMPLE && (format === "csv" || format === "tsv")) {
    throw new UsageError(`${format} has no place for a SequenceExample's steps; give --to rows`);
  }
}

function showKinds(chosen: readonly ChosenKind[], basis: string): void {
  const kinds = chosen.map(
    ({ name, kind, isSequence }) => `${name}: ${isSequence ? "steps of " : ""}${kind ?? "none"}`,
  );
  if (kinds.length > 0) printNote(`kinds chosen from ${basis}: ${kinds.join(", ")}`);
}

export interface RowSource extends AsyncIterable<Message> {
  readonly typeName: string;
}

/** Chooses the kinds and shows them. `asked` is the type that `--type` gave. */
export async function openRows(
  files: readonly RowFile[],
  asked: MessageClass | undefined,
  choice: FeatureChoice,
  { decimalComma }: CatOptions,
): Promise<RowSource> {
  const { picker, spec } = choice;
  const reader = new RowReader(files, { picker, spec, decimalComma, onWarning, ...heapBudget() });
  let count = 0;
  const progress = (): string => `choosing the kinds: ${count} rows`;
  await reader.chooseKinds(() => {
    count++;
    showProgress(progress);
  });
  const typeName = reader.kinds.isSequence ? SEQUENCE_EXAMPLE : EXAMPLE;
  if (asked && asked.typeName !== typeName && count > 0) {
    throw new UsageError(
      `${files[0].file.name}: its rows are ${typeName}, and not ${asked.typeName}; leave out --type`,
    );
  }
  const hasSeenAll = !files.some(({ isPipe }) => isPipe);
  if (hasSeenAll) choice.checkFound();
  const chosen = reader.kinds.chosen();
  showKinds(chosen, hasSeenAll ? "all the rows" : "the first rows");
  const shown = new Set(chosen.filter(({ kind }) => kind).map(({ name }) => name));
  return {
    typeName,
    async *[Symbol.asyncIterator]() {
      yield* reader;
      const late = reader.kinds.chosen().filter(({ name, kind }) => kind && !shown.has(name));
      showKinds(late, "later rows");
    },
  };
}

/** The names of all the features of some Examples, in order. It stops quietly at a fault, which converting reports. */
export async function featureNamesIn(examples: AsyncIterable<Message>): Promise<string[]> {
  const names = new Set<string>();
  let count = 0;
  const progress = (): string => `finding the columns: ${count} records`;
  try {
    for await (const example of examples) {
      for (const name in (example as Example).features?.feature) names.add(name);
      count++;
      showProgress(progress);
    }
  } catch {}
  return [...names].sort();
}
