import { type DescField, ScalarType } from "@bufbuild/protobuf";
import { matcher } from "../inputs.js";
import { withOutput } from "../output.js";
import { printNote } from "../report.js";
import { loadType, similarTypes, typeNames, typesNamed } from "../schemas.js";
import { printLine, printTable } from "../table.js";

function typeOf(field: DescField): string {
  const scalarName = (scalar: ScalarType): string => ScalarType[scalar].toLowerCase();
  const value = (field.message ?? field.enum)?.typeName ?? scalarName(field.scalar as ScalarType);
  if (field.fieldKind === "map") return `map<${scalarName(field.mapKey)}, ${value}>`;
  return field.fieldKind === "list" ? `repeated ${value}` : value;
}

function notesOn({ oneof, deprecated, proto }: DescField): string {
  return [oneof && `oneof ${oneof.name}`, proto.proto3Optional && "optional", deprecated && "deprecated"]
    .filter(Boolean)
    .join(", ");
}

export async function run(pattern: string | undefined): Promise<void> {
  const exact = pattern === undefined ? [] : typesNamed(pattern);
  await withOutput(async (out) => {
    if (exact.length === 1) {
      const { schema } = await loadType(exact[0]);
      const fields = [...schema.fields].sort((a, b) => a.number - b.number);
      await printLine(out, `${schema.typeName} (${schema.file.proto.name})`);
      return printTable(
        out,
        ["NUMBER", "NAME", "TYPE", ""],
        fields.map((field) => [field.number, field.name, typeOf(field), notesOn(field)]),
        "  ",
      );
    }
    const matches = typeNames.filter(matcher(pattern, "i"));
    if (matches.length === 0) printNote(`no message matches ${pattern}${similarTypes(pattern ?? "")}`);
    for (const name of matches) await printLine(out, name);
  });
}
