// What a kind of file must say of itself. Each kind is a file in this folder, and a line in `registry.ts`.
import type { Message } from "@bufbuild/protobuf";
import type { SourceOptions } from "../../io/input.js";
import type { MiniClass } from "../../message/mini-class.js";
import type { DecodedSizeOptions } from "../../wire/decoded-size.js";

/** `sure` needs content that other types would not have by chance. */
export type Verdict = "sure" | "maybe" | undefined;

export function sureIf(isSure: boolean, isPossible = false): Verdict {
  if (isSure) return "sure";
  return isPossible ? "maybe" : undefined;
}

/** Builds a summary from the messages of a record file or a stream, one at a time. */
export interface RowSummarizer<Shape, Summary> {
  /** How many messages it wants to see. By default, all. */
  readonly limit?: number;
  add(message: Shape): void;
  finish(): Summary;
}

/** A message type that files of some kind hold. */
export interface KnownType<Shape extends Message = Message, Summary = never> {
  readonly type: MiniClass<Shape>;
  /** What such a file is, in words. */
  readonly description?: string;
  /** Judges bytes that decode as the type. Of a large message, it is shown only the start. */
  weigh?(message: Shape, hasUnknownFields: boolean): Verdict;
  /** Judges the start of a file in text format or JSON. It may give a description of its own. */
  matchText?(head: string): boolean | string;
  /** For a file that is one message. */
  summarize?(message: Shape): Summary;
  /** Takes the place of parsing and `summarize`, for text that may hold more than the message. */
  summarizeText?(text: string, options: DecodedSizeOptions | undefined): Promise<Summary>;
  /** For a record file or a delimited stream. */
  summarizeRows?(): RowSummarizer<Shape, Summary>;
}

/** A part of a summary as it is shown: a line, and perhaps a table under it. */
export interface Section {
  readonly title: string;
  readonly header?: string[];
  readonly rows?: (string | number)[][];
}

/** A kind of file. Its summary is plain data, and has the kind's name as `kind`. */
export interface Kind<Name extends string = string, Summary = never> {
  readonly name: Name;
  /** If the evidence is sure of several, the first wins. */
  readonly types?: readonly KnownType<Message, Summary>[];
  /** For files that are not protobuf: says what one is from its first bytes, if it is of this kind. */
  describeBytes?(head: Uint8Array, isWhole: boolean): string | undefined;
  summarizeBytes?(
    bytes: Uint8Array,
    options: (SourceOptions & DecodedSizeOptions) | undefined,
  ): Promise<Summary | undefined>;
  /** Whether a program appends to such a file as it runs, so that a torn last record is normal. */
  readonly isLive?: boolean;
  outline?(summary: Summary): Section[];
}

/** Counts names, and gives the commonest first. */
export function tally(names: Iterable<string>): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
}
