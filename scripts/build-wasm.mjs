// Builds the checksum's WebAssembly into a TypeScript file. The file is committed, and a test holds it to its source.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import loadWabt from "wabt";

const SOURCE = new URL("../src/io/crc32c/fold.wat", import.meta.url);
export const TARGET = new URL("../src/io/crc32c/wasm.ts", import.meta.url);

/** The text of the target. */
export async function buildWasm() {
  const module = (await loadWabt()).parseWat("fold.wat", readFileSync(SOURCE, "utf8"));
  module.validate();
  const { buffer } = module.toBinary({});
  return `// Built from fold.wat by scripts/build-wasm.mjs. Do not edit.

/** The module's ${buffer.length} bytes, in base64. */
export const FOLD_WASM =
  "${Buffer.from(buffer).toString("base64")}";
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(TARGET, await buildWasm());
