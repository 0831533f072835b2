// A few bytes can stand for a large object, so a file's size alone does not bound the memory that decoding takes.
// A reader adds up these costs as it goes, and checks the sum before it makes each value.
import { checkLimit } from "./bytes.js";
import { DecodeError, EncodeError } from "./errors.js";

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

/** The cause of each error that this limit raises, which tells it from the other limits behind `too-large`. */
export class OverDecodedLimit extends RangeError {
  constructor(limit: number, subject = "the decoded message") {
    super(`${subject} exceeds maxDecodedBytes (${limit})`);
  }
}

export function tooLargeToDecode(offset: number, limit: number, subject?: string): DecodeError {
  const cause = new OverDecodedLimit(limit, subject);
  return new DecodeError("too-large", offset, cause.message, { cause });
}

export function tooLargeToPrint(limit: number, subject = "printing it"): EncodeError {
  const cause = new OverDecodedLimit(limit, subject);
  return new EncodeError(cause.message, { code: "too-large", cause });
}

/** Whether this limit is behind an error or a warning. */
export function isOverDecodedLimit(fault: unknown): boolean {
  return fault instanceof OverDecodedLimit || (!!fault && isOverDecodedLimit((fault as Error).cause));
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

const OBJECT_COST = 96;
const PROPERTY_COST = 8;
/** V8 may keep an object with more properties than this as a hash table, as it does those of `fromSchema`. */
const MAX_FAST_PROPERTIES = 20;
const TABLE_SLOT_COST = 24;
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

function propertiesCost(count: number): number {
  if (count <= MAX_FAST_PROPERTIES) return count * PROPERTY_COST;
  // A table's size is a power of two, and a third of it stays free.
  return 2 ** Math.ceil(Math.log2(1.5 * (count + 1))) * TABLE_SLOT_COST;
}

/** A message with every singular scalar set. Its children, items, entries and the bytes that are read cost extra. */
export function messageCost(fields: readonly CostedField[]): number {
  const oneofs = new Set<string>();
  let cost = OBJECT_COST;
  let plainFields = 0;
  for (const field of fields) {
    if (field.oneof) oneofs.add(field.oneof);
    else {
      plainFields++;
      cost += heldCost(field);
    }
  }
  return cost + propertiesCost(plainFields + oneofs.size) + oneofs.size * ONEOF_COST;
}

/** An entry that leaves its bytes out still gets an array. */
export function entryCost({ scalar }: CostedField): number {
  return ENTRY_COST + (scalar === "bytes" ? BYTES_COST : 0);
}
