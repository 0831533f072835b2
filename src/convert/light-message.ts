// Protobuf-ES spells a byte array one character at a time, which takes about 40 bytes of memory for each. A model's
// weights would exhaust the heap. So a message is printed with short stand-ins, and the arrays are put in piece by piece.
import type { Message } from "@bufbuild/protobuf";

const LARGE_ARRAY_BYTES = 1 << 10;
/** A multiple of 3, so that pieces of base64 join with no padding between them. */
const PIECE_BYTES = 3 << 12;
/** Starts every stand-in. It is random, so no message can hold it, and its length is a multiple of 3. */
const MARK = /*@__PURE__*/ Array.from({ length: 24 }, () => Math.floor(Math.random() * 36).toString(36)).join("");

/** What Protobuf-ES takes for each byte, or each character, that it spells by itself. */
export const SPELLING_COST = 48;

/** How a format prints values. The costs are in bytes of memory, rounded up from what V8 takes. */
export interface Spelling {
  readonly valueCost: number;
  /** For each character of a string. */
  readonly charCost: number;
  /** A byte array as it stands between its quotes. */
  spellBytes(bytes: Uint8Array): string;
}

/** A message that is ready to print. It shares all but its large byte arrays with the original. */
export class LightMessage {
  readonly message: Message;
  /** About how much memory printing it takes. */
  cost = 0;
  /** Whether it has an unknown field anywhere, or an `Any`, which may hold one. */
  mayHaveUnknownFields = false;
  /** By the spelling of their stand-ins. */
  readonly #arrays = new Map<string, Uint8Array>();

  constructor(
    original: Message,
    private readonly spelling: Spelling,
  ) {
    this.message = this.#lighten(original) as Message;
  }

  /** The text of the original message in pieces, from the text of the light one. */
  *restore(text: string): Generator<string> {
    if (this.#arrays.size === 0) return yield text;
    const mark = this.#spell(MARK);
    let end = 0;
    for (let start = text.indexOf(mark); start >= 0; start = text.indexOf(mark, end)) {
      yield text.slice(end, start);
      end = text.indexOf('"', start);
      const array = this.#arrays.get(text.slice(start, end)) as Uint8Array;
      for (let at = 0; at < array.length; at += PIECE_BYTES)
        yield this.spelling.spellBytes(array.subarray(at, at + PIECE_BYTES));
    }
    yield text.slice(end);
  }

  #spell(ascii: string): string {
    return this.spelling.spellBytes(new TextEncoder().encode(ascii));
  }

  /** Gives the value itself unless something inside it is replaced. */
  #lighten(value: unknown): unknown {
    if (Array.isArray(value)) return this.#lightenList(value);
    if (ArrayBuffer.isView(value)) return this.#lightenBytes(value as Uint8Array);
    if (typeof value === "object" && value !== null) return this.#lightenFields(value as Record<string, unknown>);
    if (typeof value === "string") this.cost += value.length * this.spelling.charCost;
    if (value) this.cost += this.spelling.valueCost;
    return value;
  }

  #lightenList(list: unknown[]): unknown[] {
    if (typeof list[0] === "object" || typeof list[0] === "string") {
      const items = list.map((item) => this.#lighten(item));
      return items.every((item, index) => item === list[index]) ? list : items;
    }
    this.cost += list.length * this.spelling.valueCost;
    return list;
  }

  /** For a message, a map or a oneof. */
  #lightenFields(fields: Record<string, unknown>): object {
    if (fields.$typeName) this.cost += this.spelling.valueCost;
    if (fields.$unknown) this.mayHaveUnknownFields = true;
    if (fields.$typeName === "google.protobuf.Any") {
      this.mayHaveUnknownFields = true;
      // Its bytes are printed as the message that they hold.
      this.cost += (fields.value as Uint8Array).length * SPELLING_COST;
      return fields;
    }
    const changed: [string, unknown][] = [];
    for (const key of Object.keys(fields)) {
      const value = fields[key];
      // These name a type or a oneof's field. In a map, they are ordinary keys.
      if ((key === "$typeName" || key === "case") && typeof value === "string") continue;
      if (key === "$unknown" && Array.isArray(value)) continue;
      const light = this.#lighten(value);
      if (!Object.is(light, value)) changed.push([key, light]);
    }
    if (changed.length === 0) return fields;
    // A proto2 message keeps its defaults in its prototype.
    return Object.setPrototypeOf({ ...fields, ...Object.fromEntries(changed) }, Object.getPrototypeOf(fields));
  }

  #lightenBytes(bytes: Uint8Array): Uint8Array {
    if (bytes.length < LARGE_ARRAY_BYTES) {
      this.cost += bytes.length * SPELLING_COST;
      return bytes;
    }
    const standIn = `${MARK}${this.#arrays.size}`;
    this.#arrays.set(this.#spell(standIn), bytes);
    return new TextEncoder().encode(standIn);
  }
}
