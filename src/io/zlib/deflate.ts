import { createDeflater } from "#zlib";
import type { Deflater } from "./contract.js";
import { type Compression, checkCompression } from "./inflate.js";

/** What a `BatchWriter` needs in order to write with this compression. */
export function deflaterFor(compression: Compression = "none"): Deflater | undefined {
  checkCompression(compression);
  return compression === "none" ? undefined : createDeflater(compression);
}
