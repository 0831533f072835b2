import type { Kind } from "../kind.js";

const TABLE_FOOTER = [0x57, 0xfb, 0x80, 0x8b, 0x24, 0x75, 0x47, 0xdb];

/**
 * An index has no magic number at its start. But its first row has the empty key, and holds the header: the number of
 * data files, perhaps a byte order, and a version. If the block is Snappy, a few bytes come before it.
 */
const HEADER_ROW = /^(..){0,8}0000..08(..){1,3}(10..)?1a0.08/;

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const checkpoint: Kind<"checkpoint"> = {
  name: "checkpoint",
  describeBytes(head, isWhole) {
    if (HEADER_ROW.test(hex(head.subarray(0, 24)))) return "the index of a TensorFlow checkpoint";
    const hasFooter = isWhole && TABLE_FOOTER.every((byte, i) => head.at(i - TABLE_FOOTER.length) === byte);
    return hasFooter ? "a TensorFlow checkpoint's table" : undefined;
  },
};
