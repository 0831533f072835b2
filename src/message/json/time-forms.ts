// The JSON of `Timestamp` and `Duration`.
import { refuse } from "../../wire/errors.js";
import { checkInt32, checkInt64 } from "../../wire/write-scalars.js";
import { refuseJson } from "./reader.js";
import type { JsonForm } from "./type.js";

const FIRST_SECOND = -62_135_596_800;
const LAST_SECOND = 253_402_300_799;
const LONGEST_SECONDS = 315_576_000_000;
const MOST_NANOS = 999_999_999;

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)$/;
const DURATION = /^(-?)(\d+)(?:\.(\d{1,9}))?s$/;

function partsOf(pattern: RegExp, json: unknown): string[] {
  return (typeof json === "string" && pattern.exec(json)) || [];
}

function nanosOf(fraction = ""): number {
  return Number(fraction.padEnd(9, "0"));
}

/** A point and 3, 6 or 9 digits, or nothing. */
function fractionOf(nanos: number): string {
  return nanos === 0
    ? ""
    : `.${String(nanos)
        .padStart(9, "0")
        .replace(/(000)+$/, "")}`;
}

function isInRange(seconds: number): boolean {
  return seconds >= FIRST_SECOND && seconds <= LAST_SECOND;
}

export const timestampForm: JsonForm = {
  reader: () => (_, message, json) => {
    const [, date, time, fraction, zone] = partsOf(TIMESTAMP, json);
    const seconds = Date.parse(date + time + zone) / 1000;
    // `Date` takes 30 February for a day in March.
    if (!isInRange(seconds) || !new Date(date).toISOString().startsWith(date)) {
      refuseJson("a time such as 2024-05-01T12:00:00Z, in the years 1 to 9999", json);
    }
    message.seconds = BigInt(seconds);
    message.nanos = nanosOf(fraction);
  },
  writer: () => (_, message) => {
    const seconds = Number(checkInt64(message.seconds));
    const nanos = checkInt32(message.nanos);
    if (!isInRange(seconds)) refuse("seconds in the years 1 to 9999", message.seconds);
    if (nanos < 0 || nanos > MOST_NANOS) refuse(`nanos from 0 to ${MOST_NANOS}`, nanos);
    return `"${new Date(seconds * 1000).toISOString().replace(".000", fractionOf(nanos))}"`;
  },
};

export const durationForm: JsonForm = {
  reader: () => (_, message, json) => {
    const [, sign, whole, fraction] = partsOf(DURATION, json);
    if (!(Number(whole) <= LONGEST_SECONDS)) refuseJson("a duration such as 1.5s, of at most 10,000 years", json);
    message.seconds = BigInt(sign + whole);
    message.nanos = sign ? 0 - nanosOf(fraction) : nanosOf(fraction);
  },
  writer: () => (_, message) => {
    const seconds = Number(checkInt64(message.seconds));
    const nanos = checkInt32(message.nanos);
    if (Math.abs(seconds) > LONGEST_SECONDS) refuse("at most 10,000 years in seconds", message.seconds);
    if (Math.abs(nanos) > MOST_NANOS || seconds * nanos < 0) refuse("nanos under a second, with its sign", nanos);
    return `"${seconds < 0 || nanos < 0 ? "-" : ""}${Math.abs(seconds)}${fractionOf(Math.abs(nanos))}s"`;
  },
};
