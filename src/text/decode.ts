import { DecodeError } from "../wire/errors.js";

/** Enough of a file to tell text from binary: a message has a control byte in its first few tags. */
const TEXT_SAMPLE_BYTES = 4096;

export function isUtf16(head: Uint8Array): boolean {
  return (head[0] === 0xff && head[1] === 0xfe) || (head[0] === 0xfe && head[1] === 0xff);
}

export function looksLikeText(bytes: Uint8Array): boolean {
  const isControl = (byte: number): boolean => byte < 0x20 && byte !== 0x09 && byte !== 0x0a && byte !== 0x0d;
  return bytes.length > 0 && (isUtf16(bytes) || !bytes.subarray(0, TEXT_SAMPLE_BYTES).some(isControl));
}

const utf8 = /*@__PURE__*/ new TextDecoder("utf-8", { fatal: true });

/** Decodes UTF-8, without its byte order mark. `offset` is that of the bytes in their file. */
export function decodeText(bytes: Uint8Array, offset = 0): string {
  try {
    // In text format, a comment would otherwise run on past a line that ends in a bare CR.
    return utf8.decode(bytes).replace(/\r(?!\n)/g, "\n");
  } catch (cause) {
    if (!(cause instanceof TypeError)) {
      const detail = `${bytes.length} bytes of text are more than a JavaScript string can hold`;
      throw new DecodeError("too-large", offset, detail, { cause });
    }
    const detail = `the text is ${isUtf16(bytes) ? "UTF-16" : "not UTF-8"}; save it as UTF-8`;
    throw new DecodeError("malformed", offset, detail, { cause });
  }
}
