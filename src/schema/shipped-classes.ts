// Loads a generated class by name. No public entry imports this, since it leads to every codec in the package.
import { tableFiles } from "../gen/table-files.js";
import { fullClass, type MessageClass } from "../message/full-class.js";
import type { JsonType } from "../message/json/type.js";
import { miniClass } from "../message/mini-class.js";
import { catalogIndexOf } from "./shipped-types.js";

/** Undefined for a well-known type, and for any other that is not in the catalog. */
export async function loadShippedClass(typeName: string): Promise<MessageClass | undefined> {
  const tables = (await tableFiles[catalogIndexOf(typeName)]?.()) as Record<string, JsonType> | undefined;
  const json = tables?.[`${typeName.replaceAll(".", "_")}$json`];
  return json && fullClass(miniClass(json.codec), json);
}
