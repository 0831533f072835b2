// A class that is made from a descriptor lays out its messages as Protobuf-ES does.

import * as pb from "@bufbuild/protobuf";
import { nestedTypes } from "@bufbuild/protobuf/reflect";
import { FileDescriptorProtoSchema, file_google_protobuf_descriptor } from "@bufbuild/protobuf/wkt";
import { fromSchema } from "tfproto/schema";
import { expect, test } from "vitest";
import { referenceTypes } from "../support/classes.js";

const fieldOf = (number, type, more) => ({ name: `f${number}`, number, label: 1, type, ...more });
const implicit = { options: { features: { fieldPresence: 2 } } };

const editions = pb.createFileRegistry(
  pb.create(FileDescriptorProtoSchema, {
    name: "editions.proto",
    syntax: "editions",
    edition: 1000,
    messageType: [
      { name: "Implicit", field: [fieldOf(2, 12, implicit), fieldOf(1, 3, implicit)] },
      { name: "Mixed", field: [fieldOf(1, 9, implicit), fieldOf(2, 1, { defaultValue: "0.5" }), fieldOf(3, 12)] },
      { name: "Text", field: [fieldOf(1, 3, { defaultValue: "7", options: { jstype: 1 } })] },
    ],
  }),
  () => undefined,
);

function layoutOf(message) {
  const prototype = Object.getPrototypeOf(message);
  return { own: Object.entries(message), defaults: prototype === Object.prototype ? null : Object.entries(prototype) };
}

test.each([
  ["TensorFlow's types", referenceTypes],
  ["proto2", [...nestedTypes(file_google_protobuf_descriptor)]],
  ["editions", [...editions]],
])("an empty message has Protobuf-ES's properties and defaults, in its order: %s", (_, types) => {
  const messages = types.filter((type) => type.kind === "message");
  expect(messages.length).toBeGreaterThan(2);
  for (const schema of messages)
    expect(layoutOf(fromSchema(schema).create()), schema.typeName).toEqual(layoutOf(pb.create(schema)));
});
