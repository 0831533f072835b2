// `cat`'s part in reading plain rows: choosing the kinds, and what the user is told of them.
import { CsvLineWriter } from "../../../dataset/tables/csv-line-writer.js";
import { type RowFile, RowReader } from "../../../dataset/tables/read.js";
import { parseConditions } from "../../../example/conditions.js";
import type { ExampleFilter } from "../../../example/filter.js";
import type { RowColumn } from "../../../example/rows/row-column.js";
import type { BatchWriter } from "../../../io/batch-writer.js";
import { heapBudget } from "../../heap.js";
import { onWarning, printNote, showProgress, UsageError } from "../../report.js";
import { inTurn } from "../../several-outputs.js";
import { didYouMean } from "../../suggest.js";
import type { CatOptions } from "./options.js";
import { orderPayloads } from "./order.js";
import { EXAMPLE, FeatureChoice, FLAG_WORDING, SEQUENCE_EXAMPLE } from "./plain-rows.js";

/** Files of plain rows, whose kinds have been chosen. */
export class Tables {
  #rowCount = 0;
  readonly #reader: RowReader;
  /** The features that conditions are on. They are read even if they are not picked. */
  readonly #tested: string[];

  private constructor(
    private readonly files: readonly RowFile[],
    readonly choice: FeatureChoice,
    private readonly options: CatOptions,
  ) {
    const { features, kind: kinds, names, decimalComma, where = [] } = options;
    this.#tested = where.flatMap(parseConditions).map(({ feature }) => feature);
    const wants = (name: string): boolean => choice.picker.wants(name) || this.#tested.includes(name);
    const given = { features, kinds, names, decimalComma, spec: choice.spec };
    this.#reader = new RowReader(files, { ...given, ...FLAG_WORDING, ...heapBudget(), wants, onWarning });
  }

  /** `askedType` is what `--type` gave. */
  static async open(files: readonly RowFile[], askedType: string | undefined, options: CatOptions): Promise<Tables> {
    const tables = new Tables(files, await FeatureChoice.of(options), options);
    const progress = (): string => `choosing the kinds: ${tables.#rowCount} rows`;
    await tables.#reader.chooseKinds(() => {
      tables.#rowCount++;
      showProgress(progress);
    });
    if (askedType && askedType !== tables.typeName && tables.#rowCount > 0) {
      throw new UsageError(
        `${files[0].file.name}: its rows are ${tables.typeName}, and not ${askedType}; leave out --type`,
      );
    }
    if (tables.#hasSeenAll) tables.#checkNames();
    return tables;
  }

  get typeName(): string {
    return this.#reader.encoder.isSequence ? SEQUENCE_EXAMPLE : EXAMPLE;
  }

  get #hasSeenAll(): boolean {
    return !this.files.some(({ isPipe }) => isPipe);
  }

  /** Refuses a name in `--kind` or `--features` that no row has had. */
  #checkNames(): void {
    const seen = [...this.choice.picker.seen];
    const stray = [...(this.options.kind?.keys() ?? [])].find((name) => !seen.includes(name));
    if (stray !== undefined && seen.length > 0) {
      throw new UsageError(`--kind: no row has a feature "${stray}"${didYouMean(stray, seen)}`);
    }
    this.choice.checkFound();
  }

  #showKinds(columns: readonly RowColumn[], basis: string): void {
    const { featureLists } = this.#reader.encoder;
    const kinds = columns
      .filter(({ statedKind }) => !statedKind)
      .map((column) => {
        const isSteps = featureLists.byName.get(column.name) === column;
        return `${column.name}: ${isSteps ? "steps of " : ""}${column.kind ?? "none"}`;
      });
    if (kinds.length > 0) printNote(`kinds chosen from ${basis}: ${kinds.join(", ")}`);
  }

  /** Shows the kinds, or refuses them, and gives the encoded Examples. */
  payloads(filter: ExampleFilter | undefined): AsyncIterable<Uint8Array> {
    const { columns } = this.#reader.encoder;
    this.#reader.checkCells(columns);
    this.#reader.checkFloats(columns);
    this.#showKinds(columns, this.#hasSeenAll ? "all the rows" : "the first rows");
    return this.#thenLateKinds(this.#reader.payloads(filter), new Set(columns.filter(({ kind }) => kind)));
  }

  async *#thenLateKinds(payloads: AsyncIterable<Uint8Array>, shown: Set<RowColumn>): AsyncGenerator<Uint8Array> {
    yield* payloads;
    const late = this.#reader.encoder.columns.filter((column) => column.kind && !shown.has(column));
    this.#showKinds(late, "later rows");
    this.#checkNames();
  }

  /** Writes another table. Its cells are copied, so only the columns that are tested or respelled need a kind. */
  async copyTo(outputs: BatchWriter[], format: "csv" | "tsv", filter: ExampleFilter | undefined): Promise<void> {
    const { features, keepFormulas, decimalComma } = this.options;
    const { columns } = this.#reader.encoder;
    this.#reader.checkCells(columns.filter(({ name }) => decimalComma || this.#tested.includes(name)));
    const names = features ?? [...this.choice.picker.seen];
    const writer = new CsvLineWriter(names, { format, features, keepFormulas, ...FLAG_WORDING, onWarning });
    for (const out of outputs) await out.write(writer.header);
    const nextOutput = inTurn(outputs);
    for await (const line of orderPayloads(this.#reader.lines(writer, filter), this.options)) {
      await nextOutput().write(line);
    }
    this.choice.checkFound();
  }
}
