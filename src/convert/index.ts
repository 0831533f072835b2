export type { MessageFormat } from "./formats/registry.js";
export { type ReadMessageFileOptions, readMessageFile } from "./read.js";
export { fromText, type TextFormatOptions, toText } from "./text-format.js";
export { type WriteMessageFileOptions, writeMessageFile } from "./write.js";
