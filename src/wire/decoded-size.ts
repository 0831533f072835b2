// A few bytes can stand for a large object, so a file's size alone does not bound the memory that decoding takes.
// A reader adds up these costs as it goes, and checks the sum before it makes each value.
import { checkLimit } from "./bytes.js";

/** The limit on what one message may become. */
export interface DecodedSizeOptions {
  /**
   * The most memory that the objects of one decoded message may take, beside the content of its strings and
   * byte arrays. Default: 1 GiB.
   */
  maxDecodedBytes?: number | undefined;
}

export function maxDecodedBytesOf(options: DecodedSizeOptions | undefined): number {
  return checkLimit("maxDecodedBytes", options?.maxDecodedBytes ?? 2 ** 30);
}

/** The detail of the `too-large` error. */
export function overDecodedLimit(limit: number): string {
  return `the decoded message exceeds maxDecodedBytes (${limit})`;
}

// Each cost is in bytes, rounded up from what V8 takes with 64-bit pointers.

/** A value in a list: its slot, the half slot that growing leaves spare, and a bigint or a string's header. */
export const ITEM_COST = 40;
/** A list of floats holds them unboxed. */
export const FLOAT_ITEM_COST = 16;
/** A list that grows past its first item gets room for 16 more. */
export const LIST_GROWTH_COST = 160;
/** A map's entry, with its key and a scalar value. A new key can make a hidden class. */
export const ENTRY_COST = 256;
/** A `Uint8Array` and its buffer. */
export const BYTES_COST = 224;
/** An unknown field, beside its place in the list of them. */
export const UNKNOWN_COST = 352;

const OBJECT_COST = 64;
const PROPERTY_COST = 8;
const BOXED_SCALAR_COST = 24;
const EMPTY_LIST_COST = 32;
const EMPTY_MAP_COST = 56;
const ONEOF_COST = 64;

/** The facts about a field that decide its cost. */
interface CostedField {
  readonly label: string | undefined;
  readonly scalar: string | undefined;
  readonly oneof?: string | undefined;
}

function heldCost({ label, scalar }: CostedField): number {
  if (label === "map") return EMPTY_MAP_COST;
  if (label === "list" || label === "packed") return EMPTY_LIST_COST;
  if (scalar === "bytes") return BYTES_COST;
  return !scalar || scalar === "bool" || scalar === "int32" ? 0 : BOXED_SCALAR_COST;
}

/** A message with every singular scalar set. Its children, items, entries and the bytes that are read cost extra. */
export function messageCost(fields: readonly CostedField[]): number {
  const oneofs = new Set<string>();
  let cost = OBJECT_COST;
  for (const field of fields) {
    if (field.oneof) oneofs.add(field.oneof);
    else cost += PROPERTY_COST + heldCost(field);
  }
  return cost + oneofs.size * (PROPERTY_COST + ONEOF_COST);
}

/** An entry that leaves its bytes out still gets an array. */
export function entryCost({ scalar }: CostedField): number {
  return ENTRY_COST + (scalar === "bytes" ? BYTES_COST : 0);
}
