import { createMutableRegistry, type Registry } from "@bufbuild/protobuf";
import type { MessageClass } from "../../message/full-class.js";
import { loadExact } from "../schemas.js";

/** The types that have been met inside an `Any`. */
export const anyTypes = new Map<string, MessageClass>();
const loaded = createMutableRegistry();
const asked = new Set<string>();
const registry: Registry = {
  ...loaded,
  getMessage(typeName) {
    if (!anyTypes.has(typeName)) asked.add(typeName);
    return loaded.getMessage(typeName);
  },
};

/** Runs a conversion again for as long as it asks for types, inside an `Any`, that can be loaded. */
export async function withAnyTypes<Result>(convert: (registry: Registry) => Result): Promise<Result> {
  for (;;) {
    let outcome: { result: Result } | { error: unknown };
    asked.clear();
    try {
      outcome = { result: convert(registry) };
    } catch (error) {
      outcome = { error };
    }
    const known = anyTypes.size;
    for (const typeName of asked) {
      const type = await loadExact(typeName);
      if (!type) continue;
      anyTypes.set(typeName, type);
      loaded.add(type.schema);
    }
    if (anyTypes.size > known) continue;
    if ("result" in outcome) return outcome.result;
    throw asked.size > 0
      ? new Error(`an Any holds ${[...asked].join(", ")}, a type that tfproto does not have`)
      : outcome.error;
  }
}
