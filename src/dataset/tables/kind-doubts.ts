// A kind that was chosen for a whole feature may change some of its values. This tells the user, once for each feature.

import type { ColumnKinds, SectionKinds } from "../../example/rows/column-kinds.js";
import { Literal, type PlainRow, type PlainValue, quote } from "../../example/rows/values.js";
import { labelOf } from "../../example/spec.js";
import { type WarningOptions, warn } from "../../io/warning.js";

/** Above this, a 32-bit float cannot hold every whole number. */
const LARGEST_EXACT_FLOAT = 2 ** 24;
/** A larger number is no count, time or identifier. */
const LARGEST_INTEGER = 2 ** 63;

const isLiteral = (value: PlainValue): value is Literal => value instanceof Literal;

function losesWholeDigits(value: PlainValue): boolean {
  const size = isLiteral(value) ? Math.abs(Number(value.text)) : 0;
  return size > LARGEST_EXACT_FLOAT && size <= LARGEST_INTEGER && Math.fround(size) !== size;
}

/** What the feature's kind does to these values, if it is worth a warning. */
function doubtOf(name: string, values: readonly PlainValue[], { guessed }: SectionKinds): string | undefined {
  const kind = guessed.get(name);
  if (kind === undefined || kind === "int64") return undefined;
  const value = values.find(kind === "float" ? losesWholeDigits : isLiteral);
  if (value === undefined) return undefined;
  if (kind !== "float") return `has text in other places, so ${quote(value)} becomes text too`;
  return `is a 32-bit float, which rounds ${quote(value)}; --spec can make it an int64 or a string`;
}

export class KindDoubts {
  readonly #told = new Set<string>();

  constructor(
    private readonly kinds: ColumnKinds,
    private readonly options: WarningOptions,
  ) {}

  /** Looks at a row that has been converted. */
  review({ features, featureLists }: PlainRow, line: number, file: string): void {
    const check = (name: string, values: readonly PlainValue[], section: SectionKinds): void => {
      const doubt = doubtOf(name, values, section);
      if (doubt === undefined || this.#told.has(name)) return;
      this.#told.add(name);
      warn(this.options, { code: "doubtful-value", message: `line ${line}: ${labelOf(name)} ${doubt}`, file });
    };
    for (const [name, values] of features) check(name, values, this.kinds.features);
    for (const [name, steps] of featureLists ?? []) check(name, steps.flat(), this.kinds.featureLists);
  }
}
