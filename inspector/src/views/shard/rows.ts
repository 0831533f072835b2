// A shard's rows: its records, and the gaps that damage leaves between them.
import type { NamedSource, Warning } from "../../../../src/index.js";
import { type Compression, readRecords } from "../../../../src/tfrecord/index.js";
import { FRAMING_BYTES } from "../../../../src/tfrecord/layout.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import { counted } from "../../ui/dom.js";
import { faultName } from "../../ui/faults.js";
import type { Job } from "../../ui/job.js";
import { type Pages, skipping } from "../../ui/pager.js";
import { resuming } from "../../ui/resuming.js";

interface Place {
  /** The row, counted from 0. While `isNumbered`, that is also the record's number in the file. */
  readonly index: number;
  /** False from the first gap that may have held any number of records. */
  readonly isNumbered: boolean;
  /** Counted after decompressing. */
  readonly offset: number;
}

export type RecordRow = Place & { readonly payload: Uint8Array };
export type DamageRow = Place & { readonly damage: string };
export type Row = RecordRow | DamageRow;

export const PAGE_SIZE = 20;
const START: Place = { index: 0, isNumbered: true, offset: 0 };
/** The count leaves a mark this often, from which a page can be read. */
const MARK_BYTES = 1 << 18;

/** A row for each record of a skipped range, or one for all of it if their number is unknown. */
function gapRows({ index, isNumbered, offset }: Place, size: number, warning: Warning): Row[] {
  const { reason, records } = warning;
  const name = faultName(warning);
  const range = `from byte ${offset} to ${offset + size}`;
  const record = (step: number): string => (isNumbered ? `record ${index + step}` : "a record");
  if (reason === "truncated") {
    const damage = `${name}: the file ends ${counted(size, "byte")} into ${record(0)}, which starts at byte ${offset}.`;
    return [{ index, isNumbered, offset, damage }];
  }
  if (records === undefined) {
    const damage = `${name}: nothing can be read ${range}. How many records were there is unknown, so later ones have no number.`;
    return [{ index, isNumbered: false, offset, damage }];
  }
  return Array.from({ length: records }, (_, step) => {
    const damage = `${name}: ${record(step)} is damaged, ${records > 1 ? `with ${counted(records - 1, "other")} ` : ""}${range}.`;
    return { index: index + step, isNumbered, offset, damage };
  });
}

export interface RowOptions {
  /** By default it is detected. */
  readonly compression?: Compression | undefined;
  /** Hears of damage to the compression, which has no range of records, and ends the file. */
  readonly onWarning: (warning: Warning) => void;
}

/** The rows of a shard. `place` is where the source starts, if that is not the start of the file. */
export async function* readRows(source: NamedSource, options: RowOptions, place = START): AsyncGenerator<Row> {
  let { index, isNumbered, offset } = place;
  const gaps: Row[] = [];
  const onWarning = (warning: Warning): void => {
    if (warning.end === undefined) {
      options.onWarning(warning);
      return;
    }
    const size = warning.end - (warning.offset ?? 0);
    for (const row of gapRows({ index, isNumbered, offset }, size, warning)) {
      gaps.push(row);
      index = row.index + 1;
      isNumbered = row.isNumbered;
    }
    offset += size;
  };
  for await (const payload of readRecords(source, { recover: true, compression: options.compression, onWarning })) {
    if (gaps.length > 0) yield* gaps.splice(0);
    const row = { index: index++, isNumbered, offset, payload };
    offset += payload.length + FRAMING_BYTES;
    yield row;
  }
  yield* gaps;
}

/** "record 5", or where it starts if it has no number. */
export function rowTitle({ index, isNumbered, offset }: Row): string {
  return isNumbered ? `record ${index}` : `the record at byte ${offset}`;
}

export class Shard {
  readonly #marks = [START];
  /** The rows from one on. An uncompressed shard is read from the last mark before it. */
  readonly from: Pages<Row>["from"];
  /** The first row that has no number, once a read has come to it. */
  firstUnnumbered: Row | undefined;

  constructor(
    private readonly job: Job,
    private readonly file: OpenFile,
    private readonly compression: Compression,
  ) {
    this.from =
      compression === "none"
        ? (start, signal) => this.#fromMark(start, signal)
        : resuming(() => this.#rows(paced(file, job.signal), START), PAGE_SIZE, job.signal);
  }

  #fromMark(start: number, signal: AbortSignal): AsyncIterable<Row> {
    const mark = this.#marks.findLast(({ index }) => index <= start) ?? START;
    const { name, source } = this.file;
    const rest = paced({ name, source: source.slice(mark.offset, source.size) }, signal);
    return skipping(start - mark.index, this.#rows(rest, mark));
  }

  async *#rows(source: NamedSource, place: Place): AsyncGenerator<Row> {
    for await (const row of readRows(source, { compression: this.compression, onWarning: this.job.warn }, place)) {
      if (!row.isNumbered) this.firstUnnumbered ??= row;
      yield row;
    }
  }

  /** Reads the whole shard, and reports all its damage. The result is undefined if it did not come to the end. */
  count(onProgress: (rows: number) => void): Promise<{ records: number; gaps: number } | undefined> {
    return this.job.read("Counting and checking records", [this.file], async ([source]) => {
      const counts = { records: 0, gaps: 0 };
      let markedAt = 0;
      for await (const row of this.#rows(source, START)) {
        if ("damage" in row) {
          counts.gaps++;
          this.job.warn({ message: row.damage });
          continue;
        }
        counts.records++;
        if (row.offset - markedAt < MARK_BYTES) continue;
        markedAt = row.offset;
        this.#marks.push({ index: row.index, isNumbered: row.isNumbered, offset: row.offset });
        onProgress(row.index + 1);
      }
      return counts;
    });
  }
}
