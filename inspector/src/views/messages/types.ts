// The message types that the package ships, by name. A type's code loads when it is wanted.
import { catalog } from "../../../../src/gen/catalog.js";
import type { MessageClass } from "../../../../src/index.js";
import { fromSchema } from "../../../../src/schema/from-schema.js";
import { loadShippedSchema } from "../../../../src/schema/shipped-types.js";
import { shippedMessagesNamed } from "../../../../src/schema/type-names.js";

const TYPES = catalog.flatMap(([, scope, messages]) =>
  messages.map((name) => ({ typeName: `${scope}.${name}`, name })),
);

export const TYPE_NAMES = TYPES.map(({ typeName }) => typeName).sort();

/** The full names that a name, full or short, can mean. */
export function typeNamesFor(given: string): string[] {
  return shippedMessagesNamed(given, TYPES).map(({ typeName }) => typeName);
}

export async function loadType(typeName: string): Promise<MessageClass | undefined> {
  const schema = await loadShippedSchema(typeName);
  return schema && fromSchema(schema);
}
