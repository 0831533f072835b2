// Protobuf-ES's text format spells a byte array one character at a time, which takes about 40 bytes of memory for each.
// A model's weights would exhaust the heap. So a message is printed with short stand-ins, and the arrays are put in
// piece by piece.
import { create, type Message } from "@bufbuild/protobuf";
import * as txtpb from "@bufbuild/protobuf/txtpb";
import { BytesValueSchema } from "@bufbuild/protobuf/wkt";

const LARGE_ARRAY_BYTES = 1 << 10;
const PIECE_BYTES = 1 << 14;
/** Starts every stand-in. It is random, so no message can hold it. */
const MARK = /*@__PURE__*/ Array.from({ length: 24 }, () => Math.floor(Math.random() * 36).toString(36)).join("");

// In bytes of memory, rounded up from what V8 takes.
const VALUE_COST = 224;
/** For each byte of an array, and each character of a string. */
const SPELLING_COST = 48;

/** A byte array as it stands between its quotes. */
function spellBytes(value: Uint8Array): string {
  const line = txtpb.toText(BytesValueSchema, create(BytesValueSchema, { value }));
  return line.slice(line.indexOf('"') + 1, line.lastIndexOf('"'));
}

/** A message that is ready to print. It shares all but its large byte arrays with the original. */
export class LightMessage {
  readonly message: Message;
  /** About how much memory printing it takes. */
  cost = 0;
  /** Whether it has an unknown field anywhere, or an `Any`, which may hold one. */
  mayHaveUnknownFields = false;
  /** By their stand-ins. */
  readonly #arrays = new Map<string, Uint8Array>();

  constructor(original: Message) {
    this.message = this.#lighten(original) as Message;
  }

  /** The text of the original message in pieces, from the text of the light one. */
  *restore(text: string): Generator<string> {
    if (this.#arrays.size === 0) return yield text;
    let end = 0;
    for (let start = text.indexOf(MARK); start >= 0; start = text.indexOf(MARK, end)) {
      yield text.slice(end, start);
      end = text.indexOf('"', start);
      const array = this.#arrays.get(text.slice(start, end)) as Uint8Array;
      for (let at = 0; at < array.length; at += PIECE_BYTES) yield spellBytes(array.subarray(at, at + PIECE_BYTES));
    }
    yield text.slice(end);
  }

  /** Gives the value itself unless something inside it is replaced. */
  #lighten(value: unknown): unknown {
    if (Array.isArray(value)) return this.#lightenList(value);
    if (ArrayBuffer.isView(value)) return this.#lightenBytes(value as Uint8Array);
    if (typeof value === "object" && value !== null) return this.#lightenFields(value as Record<string, unknown>);
    if (typeof value === "string") this.cost += value.length * SPELLING_COST;
    if (value) this.cost += VALUE_COST;
    return value;
  }

  #lightenList(list: unknown[]): unknown[] {
    if (typeof list[0] === "object" || typeof list[0] === "string") {
      const items = list.map((item) => this.#lighten(item));
      return items.every((item, index) => item === list[index]) ? list : items;
    }
    this.cost += list.length * VALUE_COST;
    return list;
  }

  /** For a message, a map or a oneof. */
  #lightenFields(fields: Record<string, unknown>): object {
    if (fields.$typeName) this.cost += VALUE_COST;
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
    this.#arrays.set(standIn, bytes);
    return new TextEncoder().encode(standIn);
  }
}
