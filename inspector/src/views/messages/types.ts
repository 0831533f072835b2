// The message types that the package ships, by name. Each protobuf package loads when one of its types is wanted.
import { packages, shippedMessagesNamed } from "virtual:packages";
import type { MessageClass } from "tfproto";

const TYPES = packages.flatMap(({ name: scope, messages, load }) =>
  messages.map((name) => ({ typeName: `${scope}.${name}`, name, load })),
);

export const TYPE_NAMES = TYPES.map(({ typeName }) => typeName).sort();

/** The full names that a name, full or short, can mean. */
export function typeNamesFor(given: string): string[] {
  return shippedMessagesNamed(given, TYPES).map(({ typeName }) => typeName);
}

export async function loadType(wanted: string): Promise<MessageClass | undefined> {
  const exported = await TYPES.find(({ typeName }) => typeName === wanted)?.load();
  return (Object.values(exported ?? {}) as MessageClass[]).find(({ typeName }) => typeName === wanted);
}
