// `cat`'s part in reading and writing plain rows: the spec's file, the picked features, and what the user is told.
import type { Message } from "@bufbuild/protobuf";
import type { OptionNames } from "../../../dataset/tables/option-names.js";
import { FeaturePicker } from "../../../dataset/tables/picker.js";
import { isTableFormat } from "../../../dataset/tables/row-formats.js";
import { RowLayout } from "../../../example/rows/layout.js";
import type { KindAdvice } from "../../../example/rows/row-column.js";
import { parseSpecFile, type RowSpec } from "../../../example/rows/row-spec.js";
import type { PlainRow } from "../../../example/rows/values.js";
import type { Example, SequenceExample } from "../../../gen/tensorflow/core/example/example_mini.js";
import { parseWhole } from "../../../io/zlib/inflate.js";
import { decodeText } from "../../../text/decode.js";
import { DecodeError } from "../../../wire/errors.js";
import { openPath } from "../../inputs.js";
import { onWarning, UsageError } from "../../report.js";
import { didYouMean } from "../../suggest.js";
import type { CatOptions } from "./options.js";
import { mapped } from "./order.js";

export const EXAMPLE = "tensorflow.Example";
export const SEQUENCE_EXAMPLE = "tensorflow.SequenceExample";

function shellWord(text: string): string {
  return /^[\p{L}\d_./:=+@-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The flags that an error or a warning gives as the way on, ready to paste. */
export const FLAG_WORDING: { optionNames: OptionNames; adviseKind: KindAdvice } = {
  optionNames: {
    names: "--names",
    features: "--features",
    decimalComma: "--decimal-comma",
    keepFormulas: "--keep-formulas",
  },
  adviseKind: (names, kind) => names.map((name) => `--kind ${shellWord(`${name}=${kind}`)}`).join(" "),
};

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
  readonly layout: RowLayout;
  #isChecked = false;

  private constructor(
    readonly picker: FeaturePicker,
    readonly spec: RowSpec | undefined,
    private readonly picked: readonly string[] | undefined,
  ) {
    this.layout = new RowLayout({ features: picked, spec });
  }

  static async of({ features, spec }: CatOptions): Promise<FeatureChoice> {
    const picker = new FeaturePicker(features);
    return new FeatureChoice(picker, spec === undefined ? undefined : picker.narrow(await readSpec(spec)), features);
  }

  /** Yields the Examples with only the picked features, as rows already are. Call `checkFound` after the last that is wanted. */
  pick<Item extends Message | PlainRow>(items: AsyncIterable<Item>): AsyncIterable<Item> {
    if (!this.picked) return items;
    return mapped(items, (item) => {
      if ("$typeName" in item) this.picker.prune(item as Message as Example | SequenceExample);
      return item;
    });
  }

  /** A picked feature that no row had may be a rare one, and gets a warning. If no row had any, that is an error. */
  checkFound(): void {
    if (this.#isChecked) return;
    this.#isChecked = true;
    const seen = [...this.picker.seen];
    const unseen = seen.length > 0 ? this.picker.unseen() : [];
    const faults = unseen.map((name) => `no row that was read has a feature "${name}"${didYouMean(name, seen)}`);
    if (faults.length > 0 && faults.length === this.picked?.length) throw new UsageError(faults[0]);
    for (const message of faults) onWarning({ message });
  }
}

/** Refuses a type that has no rows in `format`, or no features to pick. */
export function checkRowType({ typeName }: { typeName: string }, format: string): void {
  if (typeName !== EXAMPLE && typeName !== SEQUENCE_EXAMPLE) {
    throw new UsageError(`only Examples have plain rows and features to pick, and this is ${typeName}`);
  }
  if (typeName === SEQUENCE_EXAMPLE && isTableFormat(format)) {
    throw new UsageError(`${format} has no place for a SequenceExample's steps; give --to rows`);
  }
}
