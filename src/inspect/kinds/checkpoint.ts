import { readIndex } from "../../checkpoint/bundle-index.js";
import { countIndex, WHAT_IS_COUNTED } from "../../checkpoint/counts.js";
import { endsWithMagic } from "../../checkpoint/table.js";
import { plural } from "../../text/words.js";
import { maxDecodedBytesOf } from "../../wire/decoded-size.js";
import type { Kind } from "./contract.js";

/** `values` and `bytes` count the numeric tensors, and `counted` says in words what that takes in. */
type Summary = { kind: "checkpoint"; tensors: number; values: number; bytes: number; counted: string };

/**
 * An index has no magic number at its start. But its first row has the empty key, and holds the header: the number of
 * data files, perhaps a byte order, and a version. If the block is Snappy, a few bytes come before it.
 */
const HEADER_ROW = /^(..){0,8}0000..08(..){1,3}(10..)?1a0.08/;
const HEADER_ROW_BYTES = 24;

function startsAsIndex(bytes: Uint8Array): boolean {
  const hex = Array.from(bytes.subarray(0, HEADER_ROW_BYTES), (byte) => byte.toString(16).padStart(2, "0"));
  return HEADER_ROW.test(hex.join(""));
}

export const checkpoint: Kind<"checkpoint", Summary> = {
  name: "checkpoint",
  describeBytes(head, isWhole) {
    if (startsAsIndex(head)) return "the index of a TensorFlow checkpoint";
    const isTable = isWhole && endsWithMagic(head);
    return isTable ? "a TensorFlow checkpoint in the old single-file format, or with a damaged header" : undefined;
  },
  async summarizeBytes(bytes, options) {
    if (!startsAsIndex(bytes)) return undefined;
    const index = await readIndex(bytes, { signal: options?.signal, maxIndexBytes: maxDecodedBytesOf(options) });
    return { kind: "checkpoint", ...countIndex(index), counted: WHAT_IS_COUNTED };
  },
  outline: ({ tensors, values, bytes, counted }) => [
    { title: `${plural(tensors, "tensor")}, ${plural(values, "value")} in ${plural(bytes, "byte")}` },
    { title: `counted: ${counted}` },
  ],
};
