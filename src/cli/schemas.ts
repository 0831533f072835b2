// Finds and loads message types by name. Only the schema files that a command uses are loaded.
import type { DescMessage } from "@bufbuild/protobuf";
import { fromSchema } from "../extensions/from-schema.js";
import { catalog } from "../gen/catalog.js";
import type { MessageClass } from "../message/full-class.js";
import { UsageError } from "./report.js";
import { didYouMean } from "./suggest.js";

const entries = catalog.flatMap(([load, protoPackage, names]) =>
  names.map((name) => ({ load, name, typeName: `${protoPackage}.${name}` })),
);

export const typeNames: readonly string[] = entries.map(({ typeName }) => typeName).sort();

/** The types that a name can mean: by its full name, its name within its package, or any dotted ending. */
export function typesNamed(given: string): string[] {
  const name = given.replace(/^\./, "");
  const tests: ((entry: (typeof entries)[number]) => boolean)[] = [
    (entry) => entry.typeName === name,
    (entry) => entry.name === name || entry.name.replaceAll(".", "_") === name,
    (entry) => entry.typeName.endsWith(`.${name}`),
  ];
  const matches = tests.map((test) => entries.filter(test)).find(({ length }) => length > 0) ?? [];
  return matches.map(({ typeName }) => typeName);
}

export function similarTypes(given: string): string {
  return didYouMean(given, typeNames, (name) => name.slice(name.lastIndexOf(".") + 1));
}

/** The generated codecs would slow every start, and save little: JSON costs far more than decoding. */
export async function loadExact(typeName: string): Promise<MessageClass | undefined> {
  const entry = entries.find((candidate) => candidate.typeName === typeName);
  const schemas = (entry ? await entry.load() : await import("../convert/well-known.js")) as Record<
    string,
    DescMessage
  >;
  const schema: DescMessage | undefined =
    schemas[`${(entry?.name ?? typeName.replace("google.protobuf.", "")).replaceAll(".", "_")}Schema`];
  return schema?.typeName === typeName && schema.kind === "message" ? fromSchema(schema) : undefined;
}

export async function loadType(given: string): Promise<MessageClass> {
  const matches = typesNamed(given);
  if (matches.length > 1) throw new UsageError(`${given} could be ${matches.join(" or ")}: give the full name`);
  const type = await loadExact(matches[0] ?? given);
  if (!type)
    throw new UsageError(`there is no message named ${given}${similarTypes(given) || "; `tfproto types` lists them"}`);
  return type;
}
