// Reads the commonest JSON row several times faster than a parser that builds objects: one whose values are all
// bare numbers, or text with no escapes.
import { Literal, type PlainCell, type PlainRow } from "./values.js";

const TEXT = /"([^"\\\p{Cc}\p{Surrogate}]*)"/u.source;
const NUMBER = /(-?(?:0|[1-9]\d*)((?:\.\d+)?(?:[eE][+-]?\d+)?))/.source;
/** A member, and the comma or the bracket after it. */
const MEMBER = new RegExp(` ?${TEXT}: ?(?:${TEXT}|${NUMBER}|null)(?:,(?!$)|\\}$)`, "uy");

/** Undefined for any other row, sound or not. */
export function readFlatRow(json: string, wants: (name: string) => boolean): PlainRow | undefined {
  if (!json.startsWith("{") || json.length === 1) return undefined;
  const names: string[] = [];
  const cells: (PlainCell | undefined)[] = [];
  for (MEMBER.lastIndex = 1; MEMBER.lastIndex < json.length; ) {
    const member = MEMBER.exec(json);
    if (!member) return undefined;
    if (!wants(member[1])) continue;
    names.push(member[1]);
    cells.push(member[3] === undefined ? member[2] : new Literal(member[3], member[4] ? "float" : "int64"));
  }
  return new Set(names).size === names.length ? { names, cells } : undefined;
}
