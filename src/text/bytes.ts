// Bytes as text: as they are if they are UTF-8, and otherwise in base64.

// A leading U+FEFF is part of the value, not a byte order mark.
const utf8 = /*@__PURE__*/ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** How many arguments one call may safely take. */
const PIECE_BYTES = 1 << 13;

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
  let binary = "";
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE_BYTES));
  }
  return btoa(binary);
}

/** Takes the URL-safe alphabet too, as TensorFlow's own `encode_base64` writes it. Throws for anything else. */
export function fromBase64(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
