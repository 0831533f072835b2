// The parts of text format whose content means nothing to the syntax around them.
// The pattern is lazy: a greedy one would keep a way back for each escape, and a tensor may have millions.

export const STRING_OR_COMMENT = /(["'])[^\n]*?(?<!\\)(?:\\\\)*\1|#[^\n]*/;
