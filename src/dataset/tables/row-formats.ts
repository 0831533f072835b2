// The formats that hold Examples as plain rows.
import { meaningOfName } from "../../names/endings.js";

/** `rows` is a plain JSON object a line. */
export const ROW_FORMATS = ["rows", "csv", "tsv"] as const;
export type RowFormat = (typeof ROW_FORMATS)[number];

export function isRowFormat(format: string | undefined): format is RowFormat {
  return ROW_FORMATS.includes(format as RowFormat);
}

export function isTableFormat(format: string | undefined): format is "csv" | "tsv" {
  return format === "csv" || format === "tsv";
}

/** JSON rows have no name of their own, since `.jsonl` means ProtoJSON. */
export function rowFormatByName(name: string): RowFormat | undefined {
  const { extension } = meaningOfName(name);
  return isTableFormat(extension) ? extension : undefined;
}
