/**
 * Checks a number that becomes a 32-bit float only because no kind was stated. A whole number may be an id, a count
 * or a time, so it must stay the same. A fraction may be rounded. `remedy` says how the caller states a kind.
 */
export function checkUnstatedFloat(value: unknown, remedy: string): void {
  if (!Number.isInteger(value)) return;
  const float = Math.fround(value as number);
  if (float === value || !Number.isFinite(float)) return;
  throw new RangeError(`${value} would become ${float} as a 32-bit float; ${remedy}`);
}
