/** Control characters, and those that reorder or break a line, would let a file's text drive the terminal. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the same characters, without the line feed.
const UNSAFE_IN_LINES = /[\0-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const NAMED: Partial<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (char) => NAMED[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For JSON and text format, whose line breaks are their own. The escapes mean the same in both. */
export function escapeInLines(text: string): string {
  return text.replace(UNSAFE_IN_LINES, escapeControls);
}
