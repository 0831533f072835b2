// `JSON.parse` rounds an unquoted integer above 2^53, however it is spelled, and can round a fraction to an integer.

const MAX_64_BIT_DIGITS = 20;

/** Whether a number would be read as an integer that may not be the one that is written. */
export function mayMislead(text: string): boolean {
  const value = Number(text);
  return Number.isInteger(value) && !(Number.isSafeInteger(value) && /^-?\d+$/.test(text));
}

/** Keeps the spelling of such a number until its field is known. */
export class SpelledNumber {
  constructor(readonly text: string) {}

  /** Undefined for a fraction, and for a number far beyond 64 bits. */
  toBigInt(): bigint | undefined {
    const [, sign, whole, fraction = "", exponent = 0] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(this.text) ?? [];
    const digits = (whole + fraction).replace(/^0+/, "");
    if (digits === "") return 0n;
    const wholeLength = digits.length - fraction.length + Number(exponent);
    if (wholeLength <= 0 || wholeLength > MAX_64_BIT_DIGITS || /[1-9]/.test(digits.slice(wholeLength)))
      return undefined;
    return BigInt(sign + digits.slice(0, wholeLength).padEnd(wholeLength, "0"));
  }
}
