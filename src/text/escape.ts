/** Control characters, and those that reorder or break a line, would let a file's text drive the terminal. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Partial<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (char) => NAMED[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For JSON and text format, whose line breaks are their own. The escapes mean the same in both. */
export function escapeInLines(text: string): string {
  return text.replace(UNSAFE, (char) => (char === "\n" ? char : escapeControls(char)));
}
