export { fromText, type TextFormatOptions, toText } from "./text-format.js";
