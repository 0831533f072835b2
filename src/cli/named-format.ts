import { formatByName } from "../convert/formats/registry.js";
import { rowFormatByName } from "../dataset/tables/row-formats.js";
import type { CatFormat } from "./commands/cat/options.js";

/** The format that a file's name tells of, among all that `cat` has. */
export function namedFormat(name: string): CatFormat | undefined {
  return rowFormatByName(name) ?? formatByName(name);
}
