// Runs fold.wat, which explains the method and fixes these sizes.
import { FOLD_WASM } from "./wasm.js";

const INPUT_AT = 4096;
export const FOLDED_BYTES = 224;
export const FOLD_STEP_BYTES = 16;
export const MAX_FOLD_BYTES = 2 * 65_536 - INPUT_AT;

/**
 * Gives a view whose first `FOLDED_BYTES` take a zero register to where `bytes` would take `register`. It is valid
 * until the next call. The input is whole steps, from `FOLDED_BYTES` to `MAX_FOLD_BYTES` long.
 */
export type Fold = (register: number, bytes: Uint8Array) => DataView;

/** Null where WebAssembly or its SIMD is missing, or a page's policy forbids it. */
export function loadFold(): Fold | null {
  let exports: WebAssembly.Exports;
  try {
    const code = Uint8Array.from(atob(FOLD_WASM), (character) => character.charCodeAt(0));
    exports = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
  } catch {
    return null;
  }
  const fold = exports.fold as (size: number) => void;
  const { buffer } = exports.memory as WebAssembly.Memory;
  const memory = new Uint8Array(buffer);
  const view = new DataView(buffer);
  return (register, bytes) => {
    memory.set(bytes, INPUT_AT);
    view.setInt32(INPUT_AT, view.getInt32(INPUT_AT, true) ^ register, true);
    fold(bytes.length);
    return view;
  };
}
