import { expect, test } from "vitest";
import { catalog } from "../../src/gen/catalog.js";
import { releaseOf, shippedMessagesNamed, typesNamed } from "../../src/schema/type-names.js";
import { descriptorSet } from "../support/classes.js";

const shipped = catalog.flatMap(([, protoPackage, names]) =>
  names.map((name) => ({ name, typeName: `${protoPackage}.${name}` })),
);
/** Release 0.1.0 had exactly this set's messages. */
const releasedSet = descriptorSet("tensorflow");
const released = shipped.filter(({ typeName }) => releasedSet.getMessage(typeName));
const lastPartOf = ({ name }) => name.split(".").at(-1);
const meaningsOf = (name) => shippedMessagesNamed(name, shipped).map(({ typeName }) => typeName);

test("every message that came after 0.1.0 is listed as an addition", () => {
  expect(released).toHaveLength(890);
  expect(shipped.filter(({ typeName }) => releaseOf(typeName) === 0)).toEqual(released);
});

test("a short name that meant one message in 0.1.0 still means it", () => {
  const contested = new Set(shipped.filter(({ typeName }) => releaseOf(typeName) > 0).map(lastPartOf));
  const kept = [...contested].filter((name) => typesNamed(name, released).length === 1);
  expect(kept).toContain("StatusProto");
  for (const name of kept) expect(meaningsOf(name)).toEqual([typesNamed(name, released)[0].typeName]);
});

test.each([
  ["StatusProto", ["tensorflow.StatusProto"]],
  ["serving.StatusProto", ["tensorflow.serving.StatusProto"]],
  ["PredictRequest", ["tensorflow.serving.PredictRequest"]],
  ["NodeDef_ExperimentalDebugInfo", ["tensorflow.NodeDef.ExperimentalDebugInfo"]],
  ["DebugOptions", expect.arrayContaining(["tensorflow.DebugOptions", "xla.DebugOptions"])],
])("%s means %s", (name, typeNames) => {
  expect(meaningsOf(name)).toEqual(typeNames);
});
