import { expect, test } from "vitest";
import { catalog } from "../../src/gen/catalog.js";
import { shippedMessagesNamed, typesNamed } from "../../src/schema/type-names.js";
import { descriptorSet } from "../support/classes.js";

const shipped = catalog.flatMap(([, protoPackage, names]) =>
  names.map((name) => ({ name, typeName: `${protoPackage}.${name}` })),
);
/** Release 0.1.0 had exactly this set's messages. */
const releasedSet = descriptorSet("tensorflow");
const released = shipped.filter(({ typeName }) => releasedSet.getMessage(typeName));
const lastPartOf = ({ name }) => name.split(".").at(-1);
const meaningsOf = (name) => shippedMessagesNamed(name, shipped).map(({ typeName }) => typeName);

test("a full name means its own message", () => {
  expect(shipped.filter(({ typeName }) => `${meaningsOf(typeName)}` !== typeName)).toEqual([]);
});

test("a short name that meant one message in 0.1.0 still means it", () => {
  expect(released).toHaveLength(890);
  const unambiguous = released.filter((type) => typesNamed(lastPartOf(type), released).length === 1);
  expect(unambiguous.length).toBeGreaterThan(800);
  const changed = unambiguous
    .map(lastPartOf)
    .filter((name) => `${meaningsOf(name)}` !== typesNamed(name, released)[0].typeName);
  expect(changed).toEqual([]);
});

test("a short name that only one message has means that message", () => {
  const counts = new Map();
  for (const name of shipped.map(lastPartOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const alone = shipped.filter((type) => counts.get(lastPartOf(type)) === 1);
  expect(alone.map((type) => meaningsOf(lastPartOf(type)))).toEqual(alone.map(({ typeName }) => [typeName]));
});

test.each([
  ["StatusProto", ["tensorflow.StatusProto"]],
  ["serving.StatusProto", ["tensorflow.serving.StatusProto"]],
  ["Input", ["tensorflow.eager.Operation.Input"]],
  ["Entry", ["toco.ArraysExtraInfo.Entry"]],
  ["OriginalValueRecoveryTableProto.Entry", ["xla.OriginalValueRecoveryTableProto.Entry"]],
  ["ReplicaGroup", ["tensorflow.profiler.ReplicaGroup", "xla.ReplicaGroup"]],
  ["PredictRequest", ["tensorflow.serving.PredictRequest"]],
  ["NodeDef_ExperimentalDebugInfo", ["tensorflow.NodeDef.ExperimentalDebugInfo"]],
  ["DebugOptions", expect.arrayContaining(["tensorflow.DebugOptions", "xla.DebugOptions"])],
])("%s means %s", (name, typeNames) => {
  expect(meaningsOf(name)).toEqual(typeNames);
});
