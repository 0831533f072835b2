// This file imports nothing, so bundlers put these numbers in place of their names.

/** Protobuf's own limit on a message, and on any length inside one. */
export const MAX_LENGTH = 0x7fffffff;

/** The most in one packed run. V8 aborts the process, with no error to catch, if an array needs room for 2^27 items. */
export const MAX_ITEMS = 1e8;

/** The most in a list that is added to, since V8 then makes room for half as many again. */
export const MAX_ADDED_ITEMS = 89e6;

/** Where a message starts in an empty writer: after the byte that is left for its length. */
export const BODY_START = 1;

/** Copying an input of up to this size is cheaper than making views of it. */
export const SMALL_INPUT = 4096;

/** Making a view of some bytes costs about as much as copying this many, a word at a time. */
export const SHORT_RUN = 128;

/** Up to this many bytes, a loop over them costs less than a native call that copies or decodes them. */
export const TINY_RUN = 32;

/** From this many characters, TextEncoder's speed makes up for the cost of calling it. */
export const LONG_STRING = 20;

/** Spare room in a new output buffer. It saves a second copy when lengths are patched after one huge field. */
export const SLACK = 1024;

/** A larger output buffer is dropped after use, so that one huge message does not pin its memory. */
export const MAX_IDLE_BYTES = 4e6;
