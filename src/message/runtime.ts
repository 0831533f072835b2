// All that generated codecs import.
export { NO_BYTES } from "../wire/bytes.js";
export * from "../wire/read-lists.js";
export * from "../wire/read-scalars.js";
export { readString } from "../wire/read-string.js";
export { enter, leave, type Reader, readTag } from "../wire/reader.js";
export * from "../wire/write-lists.js";
export * from "../wire/write-scalars.js";
export { close, open, type Writer } from "../wire/writer.js";
export * from "./boxes.js";
export { type Codec, setEntry } from "./codec.js";
export * from "./coding.js";
export * from "./groups.js";
export * from "./maps.js";
export { type MiniClass, miniClass } from "./mini-class.js";
export { keepUnknown, readUnknown } from "./unknown.js";
