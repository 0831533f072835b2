// Readable names for the tensors of a checkpoint that was saved from objects. A key there is the path to an object,
// such as `optimizer/_trainable_variables/0/.ATTRIBUTES/VARIABLE_VALUE`, and only the object graph says what that is.
import type { TrackableObjectGraph } from "../gen/tensorflow/core/protobuf/trackable_object_graph_decode.js";

export const OBJECT_GRAPH_KEY = "_CHECKPOINTABLE_OBJECT_GRAPH";

/** Whether a key holds a description of the saved objects, and not the value of one. */
export function describesObjects(key: string): boolean {
  return key === OBJECT_GRAPH_KEY || key.endsWith("/.ATTRIBUTES/OBJECT_CONFIG_JSON");
}

/** What TensorFlow and Keras call a variable that was given no name. */
const DEFAULT_NAME = /^variable(_\d+)?$/i;

/** The key without its markers and escapes. A part of a path has `..` for `.`, and `.S` for `/`. */
function pathOf(key: string): string {
  if (!key.includes("/.ATTRIBUTES/")) return key;
  return key
    .replace(/\/\.ATTRIBUTES\/VARIABLE_VALUE$/, "")
    .replace(/\/\.(ATTRIBUTES|OPTIMIZER_SLOT)\//g, "/")
    .replace(/^\//, "")
    .replace(/\.[.S]/g, (escaped) => (escaped === ".." ? "." : "/"));
}

/** Each variable's own name, by its key. Those that were given none are left out. */
export function ownNamesIn(graph: TrackableObjectGraph | undefined): Map<string, string> {
  const attributes = graph?.nodes.flatMap((node) => node.attributes) ?? [];
  const named = attributes.filter(({ fullName }) => fullName !== "" && !DEFAULT_NAME.test(fullName));
  return new Map(named.map(({ checkpointKey, fullName }) => [checkpointKey, fullName]));
}

/**
 * Gives the function that names a key: by the variable's own name, with the path after it if others have that name too,
 * or by the path alone if it has none.
 */
export function namerFor(ownNames: ReadonlyMap<string, string>): (key: string) => string {
  const uses = new Map<string, number>();
  for (const name of ownNames.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  return (key) => {
    const name = ownNames.get(key);
    if (name === undefined) return pathOf(key) || key;
    return uses.get(name) === 1 ? name : `${name} (${pathOf(key)})`;
  };
}
