// Counts as words, for summaries and messages.

/** `written` is the count as it is to be shown. */
export function plural(count: number, noun: string, written = `${count}`): string {
  return `${written} ${noun}${count === 1 ? "" : "s"}`;
}

/** `Const 7, Identity 5`. */
export function countsText(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${name} ${count}`)
    .join(", ");
}
