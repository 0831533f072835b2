// Prints `NAME_decode.ts`: the decode classes of one schema file. Each uses only its codec's `read`,
// so a bundle drops the rest of `NAME_mini.ts`.
import type { DescFile, DescMessage } from "@bufbuild/protobuf";
import { typesIn } from "./mini-file.js";
import { docComment, type SourceFile, shapeName } from "./source-file.js";

function printClass(out: SourceFile, message: DescMessage): void {
  const name = shapeName(message);
  const decoder = `{ typeName: "${message.typeName}", read: ${out.part(message, "read")} }`;
  out.add(
    "",
    ...docComment(message),
    `export const ${name}: ${out.runtime("type DecodeClass")}<pb.${name}> = /*@__PURE__*/ ${out.runtime("decodeClass")}(${decoder});`,
    ...docComment(message),
    `export type ${name} = pb.${name};`,
  );
}

export function printDecodeFile(out: SourceFile, file: DescFile): void {
  const types = typesIn(file);
  const messages = types.filter((type) => type.kind === "message");
  const enums = types.filter((type) => type.kind === "enum");
  if (messages.length > 0) out.add(`import type * as pb from "${out.pbSpecifier(file)}";`);
  if (enums.length > 0) {
    out.add(`export { ${enums.map(shapeName).join(", ")} } from "${out.specifier(`${file.name}_mini`)}";`);
  }
  for (const message of messages) printClass(out, message);
}
