// Looks through shards for the records that meet conditions, or that have a flagged box.
import { ConditionError, parseConditions } from "../../../../src/example/conditions.js";
import { ExampleFilter } from "../../../../src/example/filter.js";
import { DecodeError, type NamedSource } from "../../../../src/index.js";
import type { OpenFile } from "../../files/open-file.js";
import { type Fault, faultText } from "../../ui/faults.js";
import { boxesOf, isFlagged } from "./boxes.js";
import type { LabelMaps } from "./label-maps.js";
import { decodeRecord, type ShardFacts } from "./record.js";
import { type RecordRow, readRows, rowTitle } from "./rows.js";

export interface Query {
  /** Conditions as `cat --where` takes them, or "" for none. */
  readonly where: string;
  readonly onlyFlagged: boolean;
}

export interface Match {
  readonly row: RecordRow;
  readonly shard: ShardFacts;
}

/** One pass over some shards. Damage, and a record that is no Example, go to `onWarning`. */
export class Search {
  /** How many Examples it has looked at so far. */
  records = 0;
  readonly #filter: ExampleFilter;

  /** Throws a `ConditionError` if the conditions cannot be read. */
  constructor(
    private readonly query: Query,
    private readonly labelMaps: LabelMaps,
    private readonly onWarning: (fault: Fault) => void,
  ) {
    this.#filter = new ExampleFilter(query.where === "" ? [] : parseConditions(query.where));
  }

  /** `sources` are the bytes of `files`. It ends with a `ConditionError` if no record could have met a condition. */
  async *matches(files: readonly OpenFile[], sources: NamedSource[]): AsyncGenerator<Match> {
    for (const [place, file] of files.entries()) {
      yield* this.#matchesIn({ file, holdsExamples: true, labelMap: await this.labelMaps(file) }, sources[place]);
    }
    try {
      this.#filter.finish();
    } catch (error) {
      if (!(error instanceof ConditionError && error.unknown?.known.length)) throw error;
      throw new ConditionError(`${error.message}; the first record has ${error.unknown.known.join(", ")}`);
    }
  }

  async *#matchesIn(shard: ShardFacts, source: NamedSource): AsyncGenerator<Match> {
    const warn = (text: string): void => this.onWarning({ message: `${shard.file.name}: ${text}` });
    let hasStrays = false;
    for await (const row of readRows(source, { onWarning: this.onWarning })) {
      if ("damage" in row) {
        warn(row.damage);
        continue;
      }
      try {
        if (this.#keeps(row, shard)) yield { row, shard };
      } catch (error) {
        if (!(error instanceof DecodeError)) throw error;
        if (!hasStrays) warn(`Records that are not Examples are skipped, first ${rowTitle(row)}. ${faultText(error)}`);
        hasStrays = true;
      }
    }
  }

  #keeps(row: RecordRow, shard: ShardFacts): boolean {
    const isMet = this.#filter.matches(row.payload);
    this.records++;
    return isMet && (!this.query.onlyFlagged || boxesOf(decodeRecord(row, shard)).some(isFlagged));
  }
}
