import { stat } from "node:fs/promises";
import type { MessageFormat } from "../../../convert/formats/registry.js";
import type { NamedSource } from "../../../io/source.js";
import { heapBudget } from "../../heap.js";

/** What the file looks like, to end a message with, if that differs from how it was read. */
export async function secondOpinion(
  file: NamedSource,
  typeName: string,
  format: MessageFormat | undefined,
): Promise<string> {
  // A pipe cannot be read again.
  if (!(await stat(file.name).catch(() => undefined))?.isFile()) return "";
  const { inspect } = await import("../../../inspect/inspect.js");
  const found = await inspect(file, { maxRecords: 1, ...heapBudget() });
  if (found.kind === "foreign" || (found.kind === "checkpoint" && found.type === null))
    return `; the file is ${found.description}`;
  if (found.type === null) return "";
  const flags: string[] = [];
  if (found.type !== typeName) flags.push(`--type ${found.type}`);
  if (format && found.format !== format) flags.push(`--from ${found.format}`);
  return flags.length > 0 ? `; try ${flags.join(" ")}` : "";
}
