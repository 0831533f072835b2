// Patterns for the parts of JSON and text format whose content means nothing to the syntax around them.
// They are lazy: a greedy one would keep a way back for each escape, and a tensor may have millions.

export const DOUBLE_QUOTED = /"[^\n]*?(?<!\\)(?:\\\\)*"/;

export const STRING_OR_COMMENT = /(["'])[^\n]*?(?<!\\)(?:\\\\)*\1|#[^\n]*/;
