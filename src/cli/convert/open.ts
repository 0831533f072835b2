// Decides how to read one of `cat`'s inputs.
import { stat } from "node:fs/promises";
import { openAnything } from "../../convert/open.js";
import { openMaybeGzipped, peek } from "../../io/inflate.js";
import type { Input } from "../../io/input.js";
import type { NamedSource } from "../../io/source.js";
import { HEADER_BYTES, startsWithRecord } from "../../tfrecord/layout.js";
import type { DecodeError } from "../../wire/errors.js";
import { onWarning, UsageError } from "../report.js";
import { type Format, formatByName } from "./formats.js";

export interface Opened {
  readonly file: NamedSource;
  /** Already inflated. */
  readonly input: Input;
  /** Undefined for an empty file whose name says nothing. */
  readonly format: Format | undefined;
  /** What the content shows, if that was asked for. */
  readonly typeName?: string | undefined;
}

interface Known {
  readonly from?: Format | undefined;
  readonly recover?: boolean | undefined;
  readonly needsType: boolean;
}

export async function openForReading(file: NamedSource, { from, recover, needsType }: Known): Promise<Opened> {
  // A format that is given needs no looking ahead, which would hold up a slow pipe.
  if (from && from !== "tfrecord" && !needsType) return { file, input: await openMaybeGzipped(file), format: from };
  const skipRest = ({ detail }: DecodeError): void =>
    onWarning({ message: `${file.name}: ${detail}; nothing after that can be read` });
  const { ahead, input: strict } = await openAnything(file, undefined, recover ? skipRest : undefined);
  const input = recover ? ahead : strict;
  const isRecords = recover || startsWithRecord(await peek(ahead, HEADER_BYTES));
  const format = from ?? (isRecords ? "tfrecord" : formatByName(file.name));
  if (format && !needsType) return { file, input, format };

  const { identify } = await import("../../inspect/identify.js");
  const found = await identify(ahead, undefined);
  if (found.format === "empty") {
    // Raises the damage, if that is why there are no bytes.
    await peek(input, 1);
    return { file, input, format };
  }
  const seen = found.description === "text" ? "text" : found.format === "other" ? undefined : found.format;
  if (needsType && found.type === null) {
    const clue =
      found.candidates.length > 0
        ? `it could be ${found.candidates.join(" or ")}`
        : `it is ${found.description ?? "records of no known type"}`;
    throw new UsageError(`${file.name}: cannot tell the message type (${clue}); give --type`);
  }
  const chosen = from ?? (isRecords ? "tfrecord" : (seen ?? format));
  if (!chosen) throw new UsageError(`${file.name}: cannot tell the format (it is ${found.description}); give --from`);
  return { file, input, format: chosen, typeName: found.type ?? undefined };
}

/** What the file looks like, to end a message with, if that differs from how it was read. */
export async function secondOpinion({ file, format }: Opened, typeName: string): Promise<string> {
  // A pipe cannot be read again.
  if (!(await stat(file.name).catch(() => undefined))?.isFile()) return "";
  const { inspect } = await import("../../inspect/inspect.js");
  const found = await inspect(file, { maxRecords: 1 });
  if (found.type === null)
    return found.format === "other" && /^(an? |the )/.test(found.description)
      ? `; the file is ${found.description}`
      : "";
  const flags = [
    found.type !== typeName && `--type ${found.type}`,
    found.format !== format && `--from ${found.format}`,
  ].filter(Boolean);
  return flags.length > 0 ? `; try ${flags.join(" ")}` : "";
}
