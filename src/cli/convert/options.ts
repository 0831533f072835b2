import type { MessageFormat } from "../../convert/formats.js";
import type { RowFormat } from "../../convert/rows/formats.js";
import type { Compression } from "../../io/inflate.js";
import type { WarningOptions } from "../../io/warning.js";

export type CatFormat = MessageFormat | RowFormat;

/** The flags of `cat`. */
export interface CatOptions {
  type?: string;
  schema?: string;
  from?: CatFormat;
  to?: CatFormat;
  compression?: Compression;
  limit?: number;
  recover?: boolean;
  output?: string;
  shuffle?: boolean;
  seed?: number;
  features?: string[];
  spec?: string;
  decimalComma?: boolean;
  keepFormulas?: boolean;
}

/** How to read files of messages. */
export interface ReadOptions extends WarningOptions {
  from?: MessageFormat | undefined;
  recover?: boolean | undefined;
}
