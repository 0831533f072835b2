// A tag is a field's number times 8, plus one of these wire types.
export const VARINT = 0;
export const FIXED64 = 1;
export const DELIMITED = 2;
export const START_GROUP = 3;
export const FIXED32 = 5;

/** Stands for a tag where there is none: before a frame, or an item of a packed run. */
export const NO_TAG = 0;

/** The size of an unsigned 32-bit value as a varint. */
export function varintSize(value: number): number {
  return ((38 - Math.clz32(value | 1)) / 7) | 0;
}
