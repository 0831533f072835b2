// Loads the package's own message types by name. Only the schema file that holds a type is loaded.
import type { DescFile, DescMessage } from "@bufbuild/protobuf";
import { catalog } from "../gen/catalog.js";

const WELL_KNOWN = "google.protobuf";

/** Empty for a type of another package. */
function nameIn(protoPackage: string, typeName: string): string {
  return typeName.startsWith(`${protoPackage}.`) ? typeName.slice(protoPackage.length + 1) : "";
}

/** The row of the file that declares a message, or -1. */
export function catalogIndexOf(typeName: string): number {
  return catalog.findIndex(([, protoPackage, messages]) => messages.includes(nameIn(protoPackage, typeName)));
}

/** The descriptor of a message that tfproto or Protobuf-ES ships, by its full name. */
export async function loadShippedSchema(typeName: string): Promise<DescMessage | undefined> {
  const file: (typeof catalog)[number] | undefined = catalog[catalogIndexOf(typeName)];
  const name = nameIn(file?.[1] ?? WELL_KNOWN, typeName);
  if (name === "") return undefined;
  const exported = (await (file ? file[0]() : import("./well-known.js"))) as Partial<Record<string, DescMessage>>;
  const schema = exported[`${name.replaceAll(".", "_")}Schema`];
  return schema?.kind === "message" && schema.typeName === typeName ? schema : undefined;
}

/** Every schema file that tfproto or Protobuf-ES ships, by its name in an `import`. It is slow. */
export async function loadShippedFiles(): Promise<Map<string, DescFile>> {
  const modules = await Promise.all([import("./well-known.js"), ...catalog.map(([load]) => load())]);
  const files = modules.flatMap(Object.values).filter((value): value is DescFile => value?.kind === "file");
  return new Map(files.map((file) => [file.proto.name, file]));
}
