import { expect, test } from "vitest";
import { boxesIn, LabelMap, SIDE_FEATURES } from "../../src/example/boxes.js";
import { utf8 } from "../support/helpers.js";

const PETS = new LabelMap([{ id: 1, name: "/m/01yrx", displayName: "cat" }]);
const SOUND = [0, 0.25, 1, 0.75];

function boxOf(sides, { id, text }, labelMap) {
  const features = new Map(SIDE_FEATURES.map((name, i) => [name, sides.slice(i, i + 1)]));
  if (id !== undefined) features.set("image/object/class/label", [id]);
  if (text !== undefined) features.set("image/object/class/text", [utf8(text)]);
  return boxesIn((name) => features.get(name) ?? [], labelMap)[0];
}

test.each([
  [SOUND, []],
  [[0.5, 0, 0.5, 1], ["has no area"]],
  [[0, 0.75, 1, 0.25], ["has a minimum above its maximum"]],
  [[0, 0, 1.5, 1], ["lies outside the picture"]],
  [[10, 10, 90, 90], ["lies outside the picture; it may be in pixels, not fractions"]],
  [[0, NaN, 1, 1], ["has a NaN"]],
  [[0, 0], ["has no xmax, ymax"]],
])("a box with the sides %j has the faults %j", (sides, faults) => {
  expect(boxOf(sides, { id: 1n }, PETS).faults).toEqual(faults);
});

test.each([
  ["a number", { id: 1n }, PETS, "cat", []],
  ["a name", { text: "/m/01yrx" }, PETS, "/m/01yrx", []],
  ["a display name", { id: 1n, text: "cat" }, PETS, "cat", []],
  ["a number, with no map", { id: 0n }, undefined, "class 0", []],
  ["another number", { id: 0n }, PETS, "class 0", ["has class 0, which is not in the label map"]],
  ["another name", { text: "dog" }, PETS, "dog", ["has a class name that is not in the label map"]],
  ["nothing", { text: "" }, undefined, "", ["has no class"]],
])("a class that is given by %s", (_, given, labelMap, label, faults) => {
  expect(boxOf(SOUND, given, labelMap)).toMatchObject({ label, faults });
});
