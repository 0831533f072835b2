import type { MessageFormat } from "../../../convert/formats/registry.js";
import type { RowFormat } from "../../../dataset/tables/row-formats.js";
import type { ExampleFilter } from "../../../example/filter.js";
import type { Kind } from "../../../example/spec.js";
import type { WarningOptions } from "../../../io/warning.js";
import type { Compression } from "../../../io/zlib/inflate.js";

export type CatFormat = MessageFormat | RowFormat;

/** The flags of `cat`. */
export interface CatOptions {
  type?: string;
  schema?: string;
  from?: CatFormat | "images";
  to?: CatFormat;
  compression?: Compression;
  where?: string[];
  skip?: number;
  limit?: number;
  recover?: boolean;
  partial?: boolean;
  pretty?: boolean;
  dropUnknown?: boolean;
  output?: string;
  shuffle?: boolean;
  seed?: number;
  features?: string[];
  spec?: string;
  kind?: Map<string, Kind>;
  names?: string[];
  decimalComma?: boolean;
  keepFormulas?: boolean;
}

/** How to read files of messages. */
export interface ReadOptions extends WarningOptions {
  from?: MessageFormat | undefined;
  recover?: boolean | undefined;
  /** What `--where` gave. Only the Examples that it matches are read. */
  filter?: ExampleFilter | undefined;
}
