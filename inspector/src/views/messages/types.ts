// The message types that the package ships, by name. A type's code loads when it is wanted.
import type { MessageClass } from "../../../../src/index.js";
import { fromSchema } from "../../../../src/schema/from-schema.js";
import { loadShippedSchema } from "../../../../src/schema/shipped-types.js";
import { TypeIndex } from "../../../../src/schema/type-index.js";

const TYPES = new TypeIndex();

export const TYPE_NAMES = TYPES.messageNames;

/** The full names that a name, full or short, can mean. */
export function typeNamesFor(given: string): string[] {
  return TYPES.messagesNamed(given).map(({ typeName }) => typeName);
}

/** The class is made from the descriptor, which the tree of a message needs too. */
export async function loadType(typeName: string): Promise<MessageClass | undefined> {
  const schema = await loadShippedSchema(typeName);
  return schema && fromSchema(schema);
}
