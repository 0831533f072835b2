// Goes through the values of an encoded `Feature` in place, so that a list of any length takes no memory.
import { fromWords } from "../wire/bits.js";
import { type Reader, skip, varintHighWord } from "../wire/reader.js";
import { BYTES_LIST_TAG, FLOAT_LIST_TAG, findField, INT64_LIST_TAG, STEP_TAG, VALUES_TAG } from "./example-bytes.js";

/** The tags of a number that stands alone, outside a packed run. */
const LONE_INT64_TAG = 0x08;
const LONE_FLOAT_TAG = 0x0d;

export interface ValueVisitor {
  addFloat(value: number): void;
  /** A safe integer comes as a `number`. */
  addInteger(value: number | bigint): void;
  /** The value runs from `start` to the reader's position. */
  addBytes(r: Reader, start: number): void;
}

function isListTag(tag: number): boolean {
  return tag === BYTES_LIST_TAG || tag === FLOAT_LIST_TAG || tag === INT64_LIST_TAG;
}

/** Lists of one kind add up, and one of another kind replaces them. Steps to the first that counts, and gives its tag. */
function seekLists(r: Reader): number | undefined {
  let listTag: number | undefined;
  let first = r.end;
  while (r.pos < r.end) {
    const start = r.pos;
    const tag = r.tag();
    if (isListTag(tag) && tag !== listTag) {
      listTag = tag;
      first = start;
    }
    skip(r, tag);
  }
  r.pos = first;
  return listTag;
}

function visitInt64(r: Reader, visitor: ValueVisitor): void {
  const start = r.pos;
  const low = r.varint();
  const high = varintHighWord(r.bytes, start, r.pos);
  const value = high * 2 ** 32 + (low >>> 0);
  visitor.addInteger(Number.isSafeInteger(value) ? value : fromWords(low, high));
}

function visitFloat(r: Reader, visitor: ValueVisitor): void {
  // Adding 0 turns −0 into 0. The two count as one value, which must not take the sign of whichever came first.
  visitor.addFloat(r.view.getFloat32(r.take(4), true) + 0);
}

function visitList(r: Reader, listTag: number, visitor: ValueVisitor): void {
  while (r.pos < r.end) {
    const tag = r.tag();
    if (tag === LONE_INT64_TAG && listTag === INT64_LIST_TAG) visitInt64(r, visitor);
    else if (tag === LONE_FLOAT_TAG && listTag === FLOAT_LIST_TAG) visitFloat(r, visitor);
    else if (tag !== VALUES_TAG) skip(r, tag);
    else if (listTag === BYTES_LIST_TAG) visitor.addBytes(r, r.take(r.length()));
    else {
      const outerEnd = r.narrow(r.length());
      if (listTag === FLOAT_LIST_TAG) while (r.pos < r.end) visitFloat(r, visitor);
      else while (r.pos < r.end) visitInt64(r, visitor);
      r.leave(outerEnd);
    }
  }
}

/** Visits the values of the `Feature` that runs to the reader's end. Returns the tag of its kind, if it has one. */
export function visitFeature(r: Reader, visitor: ValueVisitor): number | undefined {
  const listTag = seekLists(r);
  while (r.pos < r.end) {
    const tag = r.tag();
    if (tag !== listTag) {
      skip(r, tag);
      continue;
    }
    const outerEnd = r.narrow(r.length());
    visitList(r, tag, visitor);
    r.leave(outerEnd);
  }
  return listTag;
}

/** Narrows the reader to each `Feature` of the `FeatureList` that runs to its end. Returns how many there are. */
export function visitSteps(r: Reader, visitStep: (r: Reader) => void): number {
  let steps = 0;
  for (; findField(r, STEP_TAG) >= 0; steps++) {
    const outerEnd = r.narrow(r.length());
    visitStep(r);
    r.leave(outerEnd);
  }
  return steps;
}
