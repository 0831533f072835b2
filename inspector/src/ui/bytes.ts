// Bytes of which nothing is known but themselves.
import { utf8Text } from "../../../src/text/bytes.js";
import { cutList } from "./cut.js";
import { el } from "./dom.js";

const CONTROL = /[^\P{Cc}\t\n\r]/u;
const LINE_BYTES = 16;

/** The bytes as text, if they are UTF-8 with no control characters but tabs and line breaks. */
export function readableText(bytes: Uint8Array): string | undefined {
  const text = utf8Text(bytes);
  return text === undefined || CONTROL.test(text) ? undefined : text;
}

export function hexText(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

/** Lines of 16 bytes, in hexadecimal and as ASCII. */
export function hexDump(bytes: Uint8Array): HTMLElement {
  const lineAt = (_: unknown, index: number): string => {
    const part = bytes.subarray(index * LINE_BYTES, (index + 1) * LINE_BYTES);
    const ascii = String.fromCharCode(...part).replace(/[^ -~]/g, ".");
    return `${hexText(part).padEnd(LINE_BYTES * 3)} ${ascii}`;
  };
  return el(
    "div",
    { className: "hex" },
    cutList({ length: Math.ceil(bytes.length / LINE_BYTES) }, lineAt, { noun: "line" }),
  );
}
