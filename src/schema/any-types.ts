// JSON and text format spell out what an `Any` holds, so they need its type, which may be any at all.
import { createRegistry, type DescMessage, type Registry } from "@bufbuild/protobuf";

/** The shipped types that have been met inside an `Any`. */
const loaded = /*@__PURE__*/ new Map<string, DescMessage>();
const NO_TYPES = /*@__PURE__*/ createRegistry();

/** Whether any of the types is one that we ship. */
async function loadSome(typeNames: Iterable<string>): Promise<boolean> {
  const { loadShippedSchema } = await import("./shipped-types.js");
  let hasLoaded = false;
  for (const typeName of typeNames) {
    const schema = await loadShippedSchema(typeName);
    if (!schema) continue;
    loaded.set(typeName, schema);
    hasLoaded = true;
  }
  return hasLoaded;
}

/**
 * Runs a conversion with a registry of the caller's `own` types and all that tfproto ships. A registry cannot wait,
 * so a conversion that asks for a type that is not loaded yet runs again once it is. Only then is there a promise.
 */
export function withAnyTypes<Result>(
  convert: (registry: Registry) => Result,
  own = NO_TYPES,
): Result | Promise<Result> {
  const missing: string[] = [];
  // V8 puts a function that is written straight into a property in its old space, where it would keep the message alive.
  const getMessage = (typeName: string): DescMessage | undefined => {
    const schema = own.getMessage(typeName) ?? loaded.get(typeName);
    if (!schema) missing.push(typeName);
    return schema;
  };
  // This runs for every message, and copying the registry would take a sixth of the time.
  const registry: Registry = Object.create(own);
  registry.getMessage = getMessage;
  const tryAgainOr = async (outcome: () => Result): Promise<Result> =>
    (await loadSome(new Set(missing))) ? withAnyTypes(convert, own) : outcome();
  try {
    // Text format does not fail for want of a type: it writes the `Any` as bytes.
    const result = convert(registry);
    return missing.length === 0 ? result : tryAgainOr(() => result);
  } catch (error) {
    if (missing.length === 0) throw error;
    return tryAgainOr(() => {
      throw error;
    });
  }
}
