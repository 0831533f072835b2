// Prints the files that gather others: a full and a mini entry per protobuf package, and the catalog.
import type { DescFile } from "@bufbuild/protobuf";
import { typesIn } from "./mini-file.js";
import { docComment, type SourceFile, schemaName, shapeName } from "./source-file.js";

export function printMiniEntry(out: SourceFile, files: DescFile[]): void {
  for (const file of files) {
    out.add(`export { ${typesIn(file).map(shapeName).join(", ")} } from "${out.specifier(`${file.name}_mini`)}";`);
  }
}

export function printFullEntry(out: SourceFile, files: DescFile[]): void {
  for (const [n, file] of files.entries()) {
    const types = typesIn(file);
    const messages = types.filter((type) => type.kind === "message");
    const enums = types.filter((type) => type.kind === "enum");
    out.add(
      "",
      `export { ${[...types.map(schemaName), ...enums.map(shapeName)].join(", ")} } from "${out.pbSpecifier(file)}";`,
    );
    if (messages.length === 0) continue;
    out.add(
      `import * as pb${n} from "${out.pbSpecifier(file)}";`,
      `import * as mini${n} from "${out.specifier(`${file.name}_mini`)}";`,
    );
    for (const message of messages) {
      const name = shapeName(message);
      const type = `${out.runtime("type MessageClass", "message/full-class")}<${name}>`;
      const made = `${out.runtime("fullClass", "message/full-class")}(mini${n}.${name}, pb${n}.${schemaName(message)})`;
      out.add(
        ...docComment(message),
        `export const ${name}: ${type} = /*@__PURE__*/ ${made};`,
        ...docComment(message),
        `export type ${name} = pb${n}.${name};`,
      );
    }
  }
}

/** Lists every message by its schema file, so that a command can load one type and no other. */
export function printCatalog(out: SourceFile, files: readonly DescFile[]): void {
  const rows = files.map((file) => {
    const prefix = `${file.proto.package}.`;
    const names = typesIn(file).filter((type) => type.kind === "message");
    const messages = JSON.stringify(names.map((type) => type.typeName.slice(prefix.length)));
    return `  [() => import("./${file.name}_pb.js"), "${file.proto.package}", ${messages}],`;
  });
  out.add(
    "export const catalog: readonly (readonly [load: () => Promise<object>, protoPackage: string, messages: readonly string[]])[] = [",
    ...rows,
    "];",
  );
}
