import { expect, test } from "vitest";
import { roundedText } from "../../src/text/rounded.js";

const EPOCH_NS = 1_700_000_000_000_000_000n;

test.each([
  ["six digits where the range is wide", 10 / 3, { min: 3, max: 4 }, "3.33333"],
  ["no zeros after the point", 3, { min: 1, max: 6 }, "3"],
  ["an exponent in the place of dropped digits", 12_345_678.9, { min: 0, max: 9e7 }, "1.23457e+7"],
  ["the digits that part it from an end", 1.000000123, { min: 1, max: 2 }, "1.00000012"],
  ["all the digits of seconds", 1_700_000_004.5, { min: 1_700_000_000n, max: 1_700_000_009n }, "1700000004.5"],
  ["the one value of a constant", EPOCH_NS + 1n, { min: EPOCH_NS + 1n, max: EPOCH_NS + 1n }, "1700000000000000001"],
  [
    "an exponent for nanoseconds",
    EPOCH_NS + 49_400_000_000n,
    { min: EPOCH_NS, max: EPOCH_NS + 99_000_000_000n },
    "1.700000049e+18",
  ],
  [
    "a sign for a mean that needs every digit",
    EPOCH_NS + 3n,
    { min: EPOCH_NS + 1n, max: EPOCH_NS + 6n },
    "≈1700000000000000003",
  ],
  ["zero", 0, { min: -1, max: 1 }, "0"],
  ["a negative figure", -1000.00052, { min: -1000.001, max: -1000 }, "-1000.00052"],
])("a rounded figure has %s", (_, value, range, text) => {
  expect(roundedText(value, range)).toBe(text);
});
