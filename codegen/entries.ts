// Prints the files that gather others: a full, a mini, a decode and a schema entry per protobuf package, and two lists.
import type { DescFile } from "@bufbuild/protobuf";
import { typesIn } from "./mini-file.js";
import { docComment, jsonTypeName, nameInPackage, type SourceFile, schemaName, shapeName } from "./source-file.js";

/** Prints a mini or a decode entry, which has no descriptors, and so no services. */
export function printLightEntry(out: SourceFile, files: DescFile[], kind: "mini" | "decode"): void {
  for (const file of files) {
    const names = typesIn(file).map(shapeName);
    if (names.length > 0) out.add(`export { ${names.join(", ")} } from "${out.specifier(`${file.name}_${kind}`)}";`);
  }
}

/** Prints the descriptors of a package. */
export function printSchemaEntry(out: SourceFile, files: DescFile[]): void {
  for (const file of files) {
    const names = [...typesIn(file).map(schemaName), ...file.services.map(shapeName)];
    out.add(`export { ${names.join(", ")} } from "${out.pbSpecifier(file)}";`);
  }
}

export function printFullEntry(out: SourceFile, files: DescFile[]): void {
  for (const [n, file] of files.entries()) {
    const types = typesIn(file);
    if (types.length === 0) continue;
    const messages = types.filter((type) => type.kind === "message");
    const enums = types.filter((type) => type.kind === "enum");
    const mini = out.specifier(`${file.name}_mini`);
    out.add("", `export type { ${types.map(jsonTypeName).join(", ")} } from "${out.pbSpecifier(file)}";`);
    if (enums.length > 0) out.add(`export { ${enums.map(shapeName).join(", ")} } from "${mini}";`);
    if (messages.length === 0) continue;
    out.add(`import type * as pb${n} from "${out.pbSpecifier(file)}";`, `import * as mini${n} from "${mini}";`);
    for (const message of messages) {
      const name = shapeName(message);
      const type = `${out.runtime("type MessageClass", "message/full-class")}<${name}, pb${n}.${jsonTypeName(message)}>`;
      const made = `${out.runtime("fullClass", "message/full-class")}(mini${n}.${name}, ${out.part(message, "json")})`;
      out.add(
        ...docComment(message),
        `export const ${name}: ${type} = /*@__PURE__*/ ${made};`,
        ...docComment(message),
        `export type ${name} = pb${n}.${name};`,
      );
    }
  }
}

/** Lists each schema file's JSON tables, which lead to its codecs, in the order of the catalog. */
export function printTableList(out: SourceFile, files: readonly DescFile[]): void {
  out.add(
    "export const tableFiles: readonly ((() => Promise<object>) | undefined)[] = [",
    ...files.map((file) => (typesIn(file).length > 0 ? `  () => import("./${file.name}_json.js"),` : "  undefined,")),
    "];",
  );
}

/** Lists every type by its schema file, so that a command can load one type and no other. */
export function printCatalog(out: SourceFile, files: readonly DescFile[]): void {
  const rows = files.map((file) => {
    const types = [...typesIn(file), ...file.services];
    const lists = ["message", "enum", "service"].map((kind) =>
      JSON.stringify(types.filter((type) => type.kind === kind).map(nameInPackage)),
    );
    return `  [() => import("./${file.name}_pb.js"), "${file.proto.package}", ${lists.join(", ")}],`;
  });
  out.add(
    "type Names = readonly string[];",
    "type Row = readonly [load: () => Promise<object>, protoPackage: string, messages: Names, enums: Names, services: Names];",
    "export const catalog: readonly Row[] = [",
    ...rows,
    "];",
  );
}
