import { distance } from "fastest-levenshtein";

/** A suggestion to end an error with, or "". */
export function didYouMean(given: string, names: readonly string[], keyOf = (name: string): string => name): string {
  const wanted = keyOf(given).toLowerCase();
  const near = names
    .map((name) => ({ name, key: keyOf(name).toLowerCase() }))
    .map(({ name, key }) => ({ name, key, edits: distance(wanted, key) }))
    .filter(({ key, edits }) => edits <= Math.max(2, wanted.length / 4) || key.includes(wanted))
    .sort((a, b) => a.edits - b.edits);
  return near.length === 0
    ? ""
    : `; did you mean ${near
        .slice(0, 3)
        .map(({ name }) => name)
        .join(" or ")}?`;
}
