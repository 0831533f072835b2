// Bytes as text: as they are if they are UTF-8, and otherwise in base64.

// A leading U+FEFF is part of the value, not a byte order mark.
const utf8 = /*@__PURE__*/ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** How many arguments one call may safely take. A multiple of 3, so that pieces of base64 need no padding. */
const PIECE_BYTES = 3 << 12;

/** Undefined if the bytes are not UTF-8. */
export function utf8Text(bytes: Uint8Array): string | undefined {
  try {
    return utf8.decode(bytes);
  } catch (error) {
    // By name, because in a test runner's sandbox the error comes from another realm.
    if ((error as Error).name === "TypeError") return undefined;
    throw error;
  }
}

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const piece = bytes.length > PIECE_BYTES ? bytes.subarray(at, at + PIECE_BYTES) : bytes;
    text += btoa(Reflect.apply(String.fromCharCode, undefined, piece));
  }
  return text;
}

function bytesOf(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function toPlainAlphabet(text: string): string {
  return /[-_]/.test(text) ? text.replaceAll("-", "+").replaceAll("_", "/") : text;
}

/** Takes the URL-safe alphabet too, as TensorFlow's own `encode_base64` writes it. Throws for anything else. */
export function fromBase64(text: string): Uint8Array {
  return bytesOf(atob(toPlainAlphabet(text)));
}

/** Also takes too much padding, and pieces that were padded one by one. */
export function fromLooseBase64(text: string): Uint8Array {
  try {
    return fromBase64(text);
  } catch {
    return bytesOf(toPlainAlphabet(text).split("=").map(atob).join(""));
  }
}
