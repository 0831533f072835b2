// Prints `NAME_json.ts`: what JSON needs to know of one schema file's types, beyond their codecs.
import type { DescEnum, DescField, DescFile, DescMessage } from "@bufbuild/protobuf";
import {
  enumNamesOf,
  formNameOf,
  isNullValue,
  jsonNamesOf,
  takesExtensions,
} from "../src/message/described/json-facts.js";
import { typesIn } from "./mini-file.js";
import { block, partName, type SourceFile } from "./source-file.js";

const RUNTIME = "message/json/runtime";
/** Only a bundle that can meet an `Any` or an extension holds the code that follows a descriptor. */
const DESCRIBED = "message/described/json-type-for";

function printEnum(out: SourceFile, type: DescEnum): void {
  const names = isNullValue(type) ? out.runtime("NULL_NAMES", RUNTIME) : JSON.stringify(enumNamesOf(type));
  out.add(`export const ${partName(type, "json")}: ${out.runtime("type EnumNames", RUNTIME)} = ${names};`);
}

function typeEntry(out: SourceFile, field: DescField): string[] {
  const type = field.message ?? field.enum;
  return type ? [`${field.number}: ${out.part(type, "json")}`] : [];
}

function printMessage(out: SourceFile, message: DescMessage): void {
  const types = message.fields.flatMap((field) => typeEntry(out, field));
  const jsonNames = jsonNamesOf(message.fields);
  const form = formNameOf(message);
  const properties = [
    `codec: ${out.part(message, "codec")},`,
    types.length > 0 && `listTypes: () => ({ ${types.join(", ")} }),`,
    jsonNames && `jsonNames: ${JSON.stringify(jsonNames)},`,
    message.fields.some(({ fieldKind }) => fieldKind === "map") && `maps: ${out.runtime("jsonMaps", RUNTIME)},`,
    form && `form: ${out.runtime(form, form === "anyForm" ? DESCRIBED : RUNTIME)},`,
    takesExtensions(message) && `extensions: ${out.runtime("registeredExtensions", DESCRIBED)},`,
  ].filter((line) => typeof line === "string");
  const head = `export const ${partName(message, "json")}: ${out.runtime("type JsonType", RUNTIME)} =`;
  out.add(...block(head, properties, "};"));
}

export function printJsonFile(out: SourceFile, file: DescFile): void {
  for (const type of typesIn(file)) {
    if (type.kind === "message") printMessage(out, type);
    else printEnum(out, type);
  }
}
