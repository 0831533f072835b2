import { formatByName } from "../../convert/formats.js";
import { rowFormatByName } from "../../convert/rows/formats.js";
import type { CatFormat } from "./options.js";

/** The format that a file's name tells of, among all that `cat` has. */
export function namedFormat(name: string): CatFormat | undefined {
  return rowFormatByName(name) ?? formatByName(name);
}
