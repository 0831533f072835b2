import fc from "fast-check";
import { Example, SequenceExample } from "tfproto/mini/tensorflow";
import { toExample, toSequenceExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { equalityText, parseConditions } from "../../src/example/conditions.js";
import { ExampleFilter } from "../../src/example/filter.js";
import { exampleLayouts } from "../support/example-layouts.js";

const ROWS = [
  { id: 9007199254740992n, label: "dog", score: 0.1, tags: ["a", "b"], zip: "10" },
  { id: 9007199254740993n, label: "cats and dogs", score: 0.5, tags: ["a"], mask: Uint8Array.of(255, 0) },
  { id: -1n, label: "", score: NaN, "a=b": 1n },
  { label: "été", score: [0.7, Infinity] },
];

/** The places of the rows that match. */
function matching(text, payloads = ROWS.map((row) => Example.toBinary(toExample(row)))) {
  const filter = new ExampleFilter(parseConditions(text));
  const places = payloads.flatMap((payload, place) => (filter.matches(payload) ? [place] : []));
  filter.finish();
  return places;
}

test.each([
  ["label=dog", [0]],
  [" label == 'dog' ", [0]],
  ["label=cats and dogs", [1]],
  ["label=", [2]],
  ["label>dog", [3]],
  ["id=9007199254740993", [1]],
  ["id=9007199254740993.0", [1]],
  ["id>9007199254740992", [1]],
  ["id<-0.5", [2]],
  ["id!=-1", [0, 1]],
  ["score=0.1", [0]],
  ["score>0.1", [1, 3]],
  ["score<=0.1", [0]],
  ["score>=0.7", [3]],
  ["score<0.7", [0, 1]],
  ["score=0.100000001", []],
  ["score=NaN", [2]],
  ["score=inf", [3]],
  ["score!=0.5", [0, 2, 3]],
  ["tags=b", [0]],
  ["tags!=a", [0]],
  ["tags=a AND score>0.1 and score<1", [1]],
  ["zip=10", [0]],
  ['zip<"9"', [0]],
  ['mask={"b64":"/wA="}', [1]],
  ['"a=b"=true', [2]],
])("%s keeps the rows %j", (text, places) => {
  expect(matching(text)).toEqual(places);
});

test.each([
  ["label", /expected a condition/],
  ["=dog", /names no feature/],
  ["score=>0.5", /no known operator/],
  ['label="\\x"', /not valid JSON/],
  ["label=none and lable=dog", /no record has a feature "lable"/],
  ["score>0,5", /"score" holds numbers/],
  ["id!=x", /"id" holds numbers/],
  ["zip>9", /"zip" holds text/],
])("%s is refused", (text, message) => {
  expect(() => matching(text)).toThrow(message);
});

test("any step of a feature list can meet a condition", () => {
  const clips = [[[1], [2, 3]], [[1]]].map((x) => toSequenceExample({ context: { n: 1n }, featureLists: { x } }));
  const payloads = clips.map((clip) => SequenceExample.toBinary(clip));
  expect(matching("x=3 and n=1", payloads)).toEqual([0]);
});

test("the condition that is written for a value finds it, whatever the name", () => {
  const text = fc.oneof(fc.string(), fc.constantFrom("a and b=c", " x ", "'q'", "=", "a\nb", "and"));
  const value = fc.oneof(text, fc.float(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.uint8Array());
  const finds = (name, one) => {
    const payload = Example.toBinary(toExample({ [name]: one }));
    expect(matching(equalityText(name, one), [payload])).toEqual([0]);
  };
  fc.assert(fc.property(text, value, finds), { seed: 1, numRuns: 500 });
});

test("agrees with the decoder on every layout", () => {
  const agrees = (payload) => {
    const kind = Example.fromBinary(payload).features?.feature.count?.kind;
    const expected = /int64|float/.test(kind?.case) && kind.value.value.some((value) => value > 100);
    expect(new ExampleFilter(parseConditions("count>100")).matches(payload)).toBe(expected);
  };
  fc.assert(fc.property(exampleLayouts, agrees), { seed: 1, numRuns: 200 });
});

test("a table's doubles are not rounded before they are compared", () => {
  const filter = new ExampleFilter(parseConditions("price>16777216.25"));
  const cells = [[16777216.5], [16777216.25], undefined];
  expect(cells.map((values) => filter.matchesRow(["price"], () => values))).toEqual([true, false, false]);
});
