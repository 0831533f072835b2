// One message in JSON, with the line of a fault.
import { type DescMessage, fromJson, type JsonValue, type Message, type Registry } from "@bufbuild/protobuf";
import { parseExactly, parseJson } from "../message/json.js";
import { FILE_START, faultInText, type TextFault } from "./place.js";
import { DOUBLE_QUOTED } from "./tokens.js";

/** The keys and indexes that lead to a value. */
type Path = readonly string[];

/** Each engine words its own syntax errors, and some leave out the position. `parseExactly` always gives it. */
function syntaxFault(text: string, error: Error): TextFault {
  if (error instanceof RangeError) return { index: 0, reason: "the JSON is nested too deeply" };
  const [, reason, position] = /^(.*) at position (\d+)$/s.exec(error.message) ?? [];
  if (!reason) return { index: 0 };
  const index = Number(position);
  return { index, isUnfinished: index >= text.length, reason: `the JSON is not valid: ${reason}` };
}

/** Protobuf-ES takes the values in turn and stops at a fault, so the last one that it took is the faulty one. */
function findFaultyPath(schema: DescMessage, json: JsonValue, registry: Registry | undefined): Path {
  let last: Path = [];
  const watch = (value: JsonValue, path: Path): JsonValue => {
    if (typeof value !== "object" || value === null) return value;
    // An `Any` is copied whole before it is read, so it stands for all that it holds.
    if ("@type" in value) return value;
    return new Proxy(value, {
      get(target, key) {
        const item = Reflect.get(target, key);
        if (!Object.prototype.propertyIsEnumerable.call(target, key)) return item;
        last = [...path, key as string];
        return watch(item, last);
      },
    });
  };
  try {
    fromJson(schema, watch(json, []), { registry });
    return [];
  } catch {
    return last;
  }
}

/** Where in valid JSON the key or the item at `wanted` starts. */
function indexOfPath(text: string, wanted: Path): number {
  const path: (string | number | undefined)[] = [];
  for (const { 0: token, index } of text.matchAll(new RegExp(`${DOUBLE_QUOTED.source}|[\\w.+-]+|[^\\s:]`, "g"))) {
    const top = path.length - 1;
    const step = path[top];
    if (token === "}" || token === "]") {
      path.pop();
    } else if (token === ",") {
      path[top] = typeof step === "number" ? step + 1 : undefined;
    } else {
      if (top >= 0 && step === undefined) path[top] = JSON.parse(token);
      if (path.length === wanted.length && wanted.every((key, depth) => key === `${path[depth]}`)) return index;
      if (token === "{" || token === "[") path.push(token === "[" ? 0 : undefined);
    }
  }
  return 0;
}

function findFault(schema: DescMessage, text: string, registry: Registry | undefined): TextFault {
  let json: JsonValue;
  try {
    json = parseExactly(schema, text, registry);
  } catch (error) {
    return syntaxFault(text, error as Error);
  }
  const path = findFaultyPath(schema, json, registry);
  const index = indexOfPath(text, path);
  if (!Array.isArray(json) || path.length > 0) return { index };
  return { index, reason: "give one JSON object, or several one after another, and not an array" };
}

/** Reads ProtoJSON with every digit. Throws a `DecodeError` that says on which line the fault lies. */
export function parseJsonDocument(schema: DescMessage, text: string, registry?: Registry, start = FILE_START): Message {
  try {
    return parseJson(schema, text, { registry });
  } catch (error) {
    throw faultInText(text, findFault(schema, text.trimEnd(), registry), start, error as Error);
  }
}
