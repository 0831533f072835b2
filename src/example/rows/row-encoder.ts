// From plain rows straight to the bytes of Examples, with no message in between.
import { writeString } from "../../wire/write-scalars.js";
import { Writer } from "../../wire/writer.js";
import { ENTRY_TAG, ENTRY_VALUE_TAG, FEATURE_LISTS_TAG, FEATURES_TAG, KEY_TAG, STEP_TAG } from "../example-bytes.js";
import { type Kind, mismatch, type Rules } from "../spec.js";
import { type KindAdvice, RowColumn } from "./row-column.js";
import { type RowSpec, rowRulesOf } from "./row-spec.js";
import { badRow, type PlainCell, type PlainRow } from "./values.js";

export interface KindOptions {
  readonly spec?: RowSpec | undefined;
  /** Kinds by name, which come before the spec's. Unlike a spec, they allow a feature to be missing. */
  readonly kinds?: ReadonlyMap<string, Kind> | undefined;
  readonly adviseKind: KindAdvice;
}

/** The columns of the features, or those of the feature lists. */
export class ColumnSet {
  /** In the order in which they first came. */
  readonly byName = new Map<string, RowColumn>();
  /** The columns of the latest row, which the next one mostly has too. */
  readonly #latest: RowColumn[] = [];
  readonly #required: string[];

  constructor(
    private readonly rules: Rules,
    private readonly options: KindOptions,
  ) {
    this.#required = [...rules.values()].filter(({ fallback }) => !fallback).map(({ name }) => name);
  }

  isStated(name: string): boolean {
    return this.rules.has(name) || (this.options.kinds?.has(name) ?? false);
  }

  named(name: string): RowColumn {
    let column = this.byName.get(name);
    if (!column) {
      const { kinds, adviseKind } = this.options;
      const rule = this.rules.get(name);
      column = new RowColumn(name, kinds?.get(name) ?? rule?.kind, rule, adviseKind);
      this.byName.set(name, column);
    }
    return column;
  }

  /** `named`, for the name at some place in a row. */
  at(place: number, name: string): RowColumn {
    if (this.#latest[place]?.name !== name) this.#latest[place] = this.named(name);
    return this.#latest[place];
  }

  checkRequired(has: (name: string) => boolean): void {
    for (const name of this.#required) if (!has(name)) throw mismatch(name, "is missing, and has no default");
  }
}

/**
 * Observe every row before encoding any, so that each feature has one kind that holds all of its values. If only the
 * first rows can be observed, a later value that needs another kind is an error.
 */
export class RowEncoder {
  readonly features: ColumnSet;
  readonly featureLists: ColumnSet;
  /** Whether the spec or an observed row is that of a SequenceExample. */
  isSequence: boolean;
  readonly #writer = new Writer();

  constructor(options: KindOptions) {
    const rules = rowRulesOf(options.spec);
    this.features = new ColumnSet(rules.features, options);
    this.featureLists = new ColumnSet(rules.featureLists, options);
    this.isSequence = rules.isSequence;
  }

  get columns(): RowColumn[] {
    return [...this.features.byName.values(), ...this.featureLists.byName.values()];
  }

  observe({ names, cells, featureLists }: PlainRow): void {
    for (let at = 0; at < names.length; at++) {
      const column = this.features.at(at, names[at]);
      const cell = cells[at];
      if (cell !== undefined) column.observe(cell);
    }
    if (!featureLists) return;
    this.isSequence = true;
    for (const [name, steps] of featureLists) for (const step of steps) this.featureLists.named(name).observe(step);
  }

  /**
   * The Example or SequenceExample of a row, in bytes that are valid until the next call. Every fault is a
   * `DecodeError` that names the feature; the caller knows the line.
   */
  encode(row: PlainRow): Uint8Array {
    const { featureLists } = row;
    if (this.isSequence && !featureLists) {
      throw badRow('expected the row of a SequenceExample, which has only "context" and "featureLists"');
    }
    if (!this.isSequence && featureLists) throw badRow("expected the row of an Example, not of a SequenceExample");
    const w = this.#writer;
    w.pos = 0;
    this.#writeFeatures(w, row);
    if (featureLists) this.#writeFeatureLists(w, featureLists);
    return w.bytes.subarray(0, w.pos);
  }

  #writeFeatures(w: Writer, { names, cells }: PlainRow): void {
    this.features.checkRequired((name) => cells[names.indexOf(name)] !== undefined);
    const map = w.open(FEATURES_TAG);
    for (let at = 0; at < names.length; at++) {
      const column = this.features.at(at, names[at]);
      const cell = cells[at];
      if (cell === undefined) continue;
      const entry = w.open(ENTRY_TAG);
      writeString(w, KEY_TAG, column.name);
      const feature = w.open(ENTRY_VALUE_TAG);
      column.write(w, cell);
      w.close(feature);
      w.close(entry);
    }
    w.close(map);
  }

  #writeFeatureLists(w: Writer, featureLists: ReadonlyMap<string, PlainCell[]>): void {
    this.featureLists.checkRequired((name) => featureLists.has(name));
    const map = w.open(FEATURE_LISTS_TAG);
    for (const [name, steps] of featureLists) {
      const column = this.featureLists.named(name);
      if (column.kind === undefined) column.observe(steps.flat());
      const entry = w.open(ENTRY_TAG);
      writeString(w, KEY_TAG, column.name);
      const list = w.open(ENTRY_VALUE_TAG);
      for (const step of steps) {
        const feature = w.open(STEP_TAG);
        column.write(w, step);
        w.close(feature);
      }
      w.close(list);
      w.close(entry);
    }
    w.close(map);
  }
}
