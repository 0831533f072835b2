// Prints `NAME_mini.ts`: the enums, codecs and mini classes of one schema file, with no descriptor.
import { create, type DescEnum, type DescFile, type DescMessage } from "@bufbuild/protobuf";
import { nestedTypes } from "@bufbuild/protobuf/reflect";
import { type AnyMessage, lacksPresence } from "../src/message/codec.js";
import { type FieldFacts, fieldFacts, placeSpec } from "../src/message/described/field-facts.js";
import { closedLiteral, literal, zeroLiteral } from "./literals.js";
import { printReader, startsAsEmptyBytes } from "./read.js";
import { block, docComment, indent, isWellKnown, partName, type SourceFile, shapeName } from "./source-file.js";
import { printWriter } from "./write.js";

export function typesIn(file: DescFile): (DescMessage | DescEnum)[] {
  return [...nestedTypes(file)].filter((type) => type.kind === "message" || type.kind === "enum");
}

function printEnum(out: SourceFile, type: DescEnum): void {
  const name = shapeName(type);
  const values = type.values.map((value) => `${value.localName}: ${value.number},`);
  out.add(
    "",
    ...docComment(type),
    ...block(`export const ${name} =`, values, "} as const;"),
    `export type ${name} = pb.${name};`,
  );
}

function emptyLiteral(field: FieldFacts): string {
  if (startsAsEmptyBytes(field)) return `noBytes ?? ${zeroLiteral("bytes")}`;
  if (field.scalar && lacksPresence(field)) return zeroLiteral(field.scalar);
  if (field.oneof) return "{ case: undefined }";
  return field.label === "map" ? "{}" : "[]";
}

/** Prints `make`, copying the layout of Protobuf-ES's own empty message. Returns whether it has a prototype of defaults. */
function printMake(out: SourceFile, message: DescMessage): boolean {
  const empty: AnyMessage = create(message);
  const fields = fieldFacts(message);
  const own = Object.keys(empty).map((key) => {
    const field = fields.find(({ local, oneof }) => (oneof ?? local) === key);
    return `${key}: ${field ? emptyLiteral(field) : literal(empty[key])}`;
  });
  const shape = `pb.${shapeName(message)}`;
  const prototype = Object.getPrototypeOf(empty);
  const hasDefaults = prototype !== Object.prototype;
  let made = `{ ${own.join(", ")} }`;
  if (hasDefaults) {
    const defaults = Object.keys(prototype).map((key) => `${key}: ${literal(prototype[key])}`);
    out.add(`const ${partName(message, "defaults")} = { ${defaults.join(", ")} };`);
    made = `${out.runtime("withDefaults")}<${shape}>(${partName(message, "defaults")}, ${made})`;
  }
  const parameter = fields.some(startsAsEmptyBytes) ? "noBytes?: Uint8Array" : "";
  out.add(...block(`export function ${partName(message, "make")}(${parameter}): ${shape}`, [`return ${made};`]));
  return hasDefaults;
}

function printPlaces(out: SourceFile, message: DescMessage): void {
  const places = fieldFacts(message).map((field) => `[${placeSpec(field).map(literal).join(", ")}]`);
  out.add(`const ${partName(message, "places")}: ${out.runtime("type PlaceSpec")}[] = [${places.join(", ")}];`);
}

function typeSpec(out: SourceFile, field: FieldFacts): string {
  if (field.asText) throw new Error(`field ${field.name}: remove its jstype, so that every 64-bit field is a bigint`);
  const extras = [
    field.oneof && `oneof: "${field.oneof}"`,
    field.key && `key: "${field.key}"`,
    field.closed && `closed: ${closedLiteral(field.closed)}`,
    field.box && `box: ${out.runtime(field.box)}`,
    field.container && `container: ${out.runtime(field.container)}`,
    field.group && "group: true",
    field.required && "required: true",
  ].filter(Boolean);
  const type = field.child ? out.part(field.child, "codec") : `"${field.scalar}"`;
  return `[${type}${extras.length > 0 ? `, { ${extras.join(", ")} }` : ""}], // ${field.name}`;
}

function printMessage(out: SourceFile, message: DescMessage): void {
  const name = shapeName(message);
  const codec = partName(message, "codec");
  out.add("");
  const hasDefaults = printMake(out, message);
  printPlaces(out, message);
  printReader(out, message);
  printWriter(out, message, hasDefaults);
  out.add(
    ...block(
      `export const ${codec}: ${out.runtime("type Codec")}<pb.${name}> =`,
      [
        `typeName: "${message.typeName}",`,
        ...["make", "read", "write", "places"].map((part) => `${part}: ${partName(message, part)},`),
        "listTypes: () => [",
        ...indent(fieldFacts(message).map((field) => typeSpec(out, field))),
        "],",
      ],
      "};",
    ),
  );
  if (isWellKnown(message.file)) return;
  out.add(
    ...docComment(message),
    `export const ${name}: ${out.runtime("type MiniClass")}<pb.${name}> = /*@__PURE__*/ ${out.runtime("miniClass")}(${codec});`,
    ...docComment(message),
    `export type ${name} = pb.${name};`,
  );
}

export function printMiniFile(out: SourceFile, file: DescFile): void {
  out.add(`import type * as pb from "${out.pbSpecifier(file)}";`);
  for (const type of typesIn(file)) {
    if (type.kind === "message") printMessage(out, type);
    else if (!isWellKnown(file)) printEnum(out, type);
  }
}
