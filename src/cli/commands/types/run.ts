import { type DescField, type DescMessage, ScalarType } from "@bufbuild/protobuf";
import type { Declaration, TypeEntry } from "../../../schema/type-index.js";
import { matcher } from "../../inputs.js";
import { type Output, withOutput } from "../../output.js";
import { printNote } from "../../report.js";
import { loadSchemas } from "../../schemas.js";
import { type Cell, printLine, printTable } from "../../table.js";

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

function rowsOf(declaration: Declaration): [header: string[], rows: Cell[][]] {
  if (declaration.kind === "enum") {
    const rows = declaration.values.map(({ number, name, deprecated }) => [
      number,
      name,
      deprecated ? "deprecated" : "",
    ]);
    return [["NUMBER", "NAME", ""], rows];
  }
  if (declaration.kind === "service") {
    const side = ({ typeName }: DescMessage, isStream: boolean): string => (isStream ? `stream ${typeName}` : typeName);
    const rows = declaration.methods.map(({ name, input, output, proto }) => [
      name,
      side(input, proto.clientStreaming),
      side(output, proto.serverStreaming),
    ]);
    return [["METHOD", "REQUEST", "RESPONSE"], rows];
  }
  const fields = [...declaration.fields].sort((a, b) => a.number - b.number);
  const rows = fields.map((field) => [field.number, field.name, typeOf(field), notesOn(field)]);
  return [["NUMBER", "NAME", "TYPE", ""], rows];
}

async function show(out: Output, declaration: Declaration): Promise<void> {
  await printLine(out, `${declaration.typeName} (${declaration.file.proto.name})`);
  await printTable(out, ...rowsOf(declaration), "  ");
}

function lineOf({ kind, typeName }: TypeEntry): string {
  return kind === "message" ? typeName : `${typeName} (${kind})`;
}

export async function run(pattern: string | undefined, options: { schema?: string }): Promise<void> {
  const schemas = await loadSchemas(options.schema);
  const named = pattern === undefined ? [] : schemas.named(pattern);
  await withOutput(async (out) => {
    if (named.length === 1) return show(out, await named[0].load());
    const matches = matcher(pattern, "i");
    const lines = schemas.listed.filter(({ typeName }) => matches(typeName)).map(lineOf);
    if (lines.length === 0) printNote(`no type matches ${pattern ?? ""}${schemas.similar(pattern ?? "")}`);
    for (const line of lines.sort()) await printLine(out, line);
  });
}
