import fc from "fast-check";
import { expect, test } from "vitest";
import { floatText, shortestFloat } from "../../src/text/float.js";

// The digits are those of NumPy's `repr` of a float32.
test.each([
  [0.1, "0.1"],
  [-0, "-0.0"],
  [1 / 3, "0.33333334"],
  [1.00390625, "1.0039062"],
  [-1.01171875, "-1.0117188"],
  [2 ** 24, "16777216.0"],
  [17031832200, "17031833000.0"],
  [1e20, "100000000000000000000.0"],
  [1e21, "1e+21"],
  [2 ** -149, "1e-45"],
  [2 ** -126, "1.1754944e-38"],
  [2 ** 87, "1.5474251e+26"],
  [2 ** 90, "1.2379401e+27"],
  [2 ** -96, "1.2621775e-29"],
  [3.4028234663852886e38, "3.4028235e+38"],
  [Number.NaN, "NaN"],
  [-Infinity, "-Infinity"],
])("the float %d is %s", (value, text) => {
  expect(floatText(value)).toBe(text);
});

test("the digits give the float back, and one digit fewer does not", () => {
  const floats = fc.integer().map((bits) => new Float32Array(Int32Array.of(bits).buffer)[0]);
  const property = fc.property(floats.filter(Number.isFinite), (float) => {
    const shortest = shortestFloat(float);
    const digits = shortest.toExponential().replace(/e.*|\D/g, "").length;
    expect(Math.fround(shortest)).toBe(float);
    if (digits > 1) expect(Math.fround(Number(float.toPrecision(digits - 1)))).not.toBe(float);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
