// Reads the commonest JSON rows several times faster than a parser that builds objects: those on one line whose
// values are all numbers, lists of numbers, or text with no escapes.
import { numberLiteral } from "./numbers.js";
import type { Literal, PlainCell, PlainRow } from "./values.js";

const TEXT = /"[^"\\\p{Cc}\p{Surrogate}]*"/u.source;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/.source;
const ONLY_NUMBER = /*@__PURE__*/ new RegExp(`^${NUMBER}$`);
/** A name, with the comma or the bracket before it and the colon after it. */
const KEY = /*@__PURE__*/ new RegExp(`(?:^\\{|(?<!^),) ?(${TEXT}): ?`, "uy");
const VALUE = /*@__PURE__*/ new RegExp(`${TEXT}|${NUMBER}|\\[[-+\\d.eE, ]*\\]|null`, "uy");

interface Key {
  /** All that `KEY` matched. */
  readonly text: string;
  readonly name: string;
  readonly isWanted: boolean;
}

/** The values of a JSON array that has only numbers, and at least one. Undefined for any other text. */
export function readNumberList(json: string): Literal[] | undefined {
  if (!json.startsWith("[") || !json.endsWith("]")) return undefined;
  const items = json.slice(1, -1).split(json.includes(", ") ? ", " : ",");
  return items.every((item) => ONLY_NUMBER.test(item)) ? items.map(numberLiteral) : undefined;
}

export class FlatRows {
  /** The keys of the latest row, which the next one mostly has too. They differ from each other. */
  #keys: Key[] = [];

  constructor(private readonly wants: (name: string) => boolean) {}

  /** Undefined for any other row, sound or not. */
  read(json: string): PlainRow | undefined {
    const names: string[] = [];
    const cells: (PlainCell | undefined)[] = [];
    let keys = this.#keys;
    let at = 0;
    for (let place = 0; at < json.length - 1; place++) {
      let key: Key | undefined = keys[place];
      if (!key || json.slice(at, at + key.text.length) !== key.text) {
        key = this.#readKey(json, at);
        if (!key) return undefined;
        if (keys === this.#keys) keys = keys.slice(0, place);
        keys.push(key);
      }
      const start = at + key.text.length;
      VALUE.lastIndex = start;
      if (!VALUE.test(json)) return undefined;
      at = VALUE.lastIndex;
      const cell = cellOf(json, start, at);
      if (cell === undefined) return undefined;
      if (!key.isWanted) continue;
      names.push(key.name);
      cells.push(cell ?? undefined);
    }
    if (at === 0 || json[at] !== "}") return undefined;
    if (keys !== this.#keys && new Set(keys.map(({ name }) => name)).size < keys.length) return undefined;
    this.#keys = keys;
    return { names, cells };
  }

  #readKey(json: string, at: number): Key | undefined {
    KEY.lastIndex = at;
    const [text, quoted] = KEY.exec(json) ?? [];
    if (text === undefined) return undefined;
    // Unlike a slice, the parsed name does not keep its whole line in memory.
    const name: string = JSON.parse(quoted);
    return { text, name, isWanted: this.wants(name) };
  }
}

/** What `VALUE` matched. Undefined for a list that is not plain numbers. */
function cellOf(json: string, start: number, end: number): PlainCell | null | undefined {
  if (json[start] === '"') return json.slice(start + 1, end - 1);
  if (json[start] === "n") return null;
  const text = json.slice(start, end);
  return json[start] === "[" ? readNumberList(text) : numberLiteral(text);
}
