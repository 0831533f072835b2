import { expect, test } from "vitest";
import { markTensor, pairTensors } from "../../src/checkpoint/pairing.js";

/** From `KEY:NAME:CHECKSUM`, where a key that is a number is one of `_all_variables`. */
const tensorsOf = (text) =>
  text.split(" ").map((word) => {
    const [path, ownName, checksum] = word.split(":");
    const key = /^\d/.test(path) ? `_all_variables/${path}/.ATTRIBUTES/VARIABLE_VALUE` : path;
    return markTensor({ key, name: path, dtype: 1, shape: [2] }, { ownName, checksum: Number(checksum) });
  });

test.each([
  [
    "a copy follows its original, though renamed and changed",
    "0:a:1 1:b:2 x:a:1 y:b:2",
    "0:d:4 1:c:3 x:c:3 y:d:4",
    "0>1 1>0 x>x y>y",
  ],
  ["copies of one name go by their content", "0:k:1 1:k:2 x:k:1 y:k:2", "0:k:4 1:k:3 x:k:3 y:k:4", "0>1 1>0 x>x y>y"],
  ["with no original, the name tells", "0:a:1 1:b:2", "0:b:1 1:a:2", "0>1 1>0"],
  ["with no name either, the content tells", "0::1 1::2 2::3", "0::9 1::3 2::1", "0>2 1>0 2>1"],
  ["one that is gone is not paired by its place", "0:a:1 1:b:2", "0:b:2 1:c:3", "0> 1>0 >1"],
  ["other keys go by the key alone", "x:a:1 y:b:2", "x:b:2 z:a:1", "x>x y> >z"],
])("%s", (_, before, after, pairs) => {
  const paired = pairTensors(tensorsOf(before), tensorsOf(after));
  expect(paired.map(({ before, after }) => `${before?.name ?? ""}>${after?.name ?? ""}`).join(" ")).toBe(pairs);
});
