import type { MessageFormat } from "../../convert/formats.js";
import type { Compression } from "../../io/inflate.js";

/** The flags of `cat`. */
export interface CatOptions {
  type?: string;
  schema?: string;
  from?: MessageFormat;
  to?: MessageFormat;
  compression?: Compression;
  limit?: number;
  recover?: boolean;
  output?: string;
}
