import { createDeflater } from "#zlib";
import { type Compression, checkCompression } from "./inflate.js";
import type { Deflater } from "./zlib.js";

/** What a `BatchWriter` needs in order to write with this compression. */
export function deflaterFor(compression: Compression = "none"): Deflater | undefined {
  checkCompression(compression);
  return compression === "none" ? undefined : createDeflater(compression);
}
