// Prints a message's encoder: its fields in number order, then the unknown ones.
import type { DescMessage } from "@bufbuild/protobuf";
import type { Scalar } from "../src/message/codec.js";
import { fieldRuns } from "../src/message/codec.js";
import { type FieldFacts, fieldFacts } from "../src/message/described/field-facts.js";
import { bulkCoding, delimitedTag, hasIntegerKeys, valueTag } from "../src/message/scalars.js";
import { closedLiteral, zeroLiteral } from "./literals.js";
import { block, capitalize, partName, type SourceFile, shapeName, tryCatch } from "./source-file.js";

function scalarWriter(out: SourceFile, scalar: Scalar): string {
  return out.runtime(`write${capitalize(scalar)}`);
}

function writeValue(out: SourceFile, field: FieldFacts, tag: number | string, value: string): string {
  if (field.closed) return `${out.runtime("writeClosed")}(w, ${tag}, ${value}, ${closedLiteral(field.closed)})`;
  if (!field.child) return `${scalarWriter(out, field.scalar)}(w, ${tag}, ${value})`;
  const child = field.box ? `${out.runtime(field.box)}.wrap(${value}, ${out.part(field.child, "make")}())` : value;
  if (field.group) return `${out.runtime("writeGroup")}(w, ${tag}, ${out.part(field.child, "codec")}, ${child})`;
  return `${out.part(field.child, "write")}(w, ${tag}, ${child})`;
}

/** True also for a value of the wrong type, so that the writer refuses it. */
function isPresent(out: SourceFile, { local, label, scalar, child }: FieldFacts, hasDefaults: boolean): string {
  const value = `m.${local}`;
  if (child) return `${value} !== undefined`;
  if (label) return hasDefaults ? `${out.runtime("isSet")}(m, "${local}")` : `${value} !== undefined`;
  if (scalar === "bytes") return `${value}?.length !== 0`;
  if (scalar === "float" || scalar === "double") return `!Object.is(${value}, 0)`;
  return `${value} !== ${zeroLiteral(scalar)}`;
}

/** A function that writes one item of a list. */
function itemWriter(out: SourceFile, field: FieldFacts): string {
  if (field.closed || field.box || field.group) return `(w, tag, item) => ${writeValue(out, field, "tag", "item")}`;
  return field.child ? out.part(field.child, "write") : scalarWriter(out, field.scalar);
}

function writeRun(out: SourceFile, field: FieldFacts): string {
  const start = `w, ${delimitedTag(field.no)}, m.${field.local}`;
  if (field.scalar && bulkCoding(field)) return `${out.runtime(`writeBulk${capitalize(field.scalar)}`)}(${start})`;
  return `${out.runtime("writePacked")}(${start}, ${itemWriter(out, field)})`;
}

function writeField(out: SourceFile, message: DescMessage, field: FieldFacts, hasDefaults: boolean): string[] {
  const tag = valueTag(field.no, field);
  const value = `m.${field.local}`;
  switch (field.label) {
    case "map":
      return [`${partName(message, `write_${field.local}`)}(w, ${value});`];
    case "packed":
      return [`if (${value}?.length !== 0) ${writeRun(out, field)};`];
    case "list": {
      const write = `${out.runtime("writeList")}(w, ${tag}, ${value}, ${itemWriter(out, field)})`;
      return [`if (${value}?.length !== 0) ${write};`];
    }
    default: {
      const write = `if (${isPresent(out, field, hasDefaults)}) ${writeValue(out, field, tag, value)};`;
      if (!field.required) return [write];
      return [write, `else ${out.runtime("refuseField")}(w, ${tag}, "a value in this required field", undefined);`];
    }
  }
}

/** Writes neighbouring members of a oneof. Other fields may lie between them and the rest. */
function writeCases(out: SourceFile, run: FieldFacts[], all: FieldFacts[]): string[] {
  const { oneof } = run[0];
  const members = all.filter((field) => field.oneof === oneof);
  const cases = run.map(
    (field) =>
      `case "${field.local}": ${writeValue(out, field, valueTag(field.no, field), `m.${oneof}.value as never`)}; break;`,
  );
  if (run[0] !== members[0]) return block(`switch (m.${oneof}.case)`, cases);
  const later = members.filter((field) => !run.includes(field)).map((field) => `case "${field.local}": `);
  const chosen = `(m.${oneof} as { case?: string } | undefined)?.case`;
  return block(`switch (m.${oneof} ? m.${oneof}.case : null)`, [
    ...cases,
    `${later.join("")}case undefined: break;`,
    `default: ${out.runtime("refuseField")}(w, 0, "a case of the oneof ${oneof}", ${chosen});`,
  ]);
}

function writeKey(out: SourceFile, type: Scalar): string {
  const tag = valueTag(1, { scalar: type });
  if (type === "string") return `${scalarWriter(out, type)}(w, ${tag}, key)`;
  const parse = out.runtime(type.endsWith("64") ? "parseBigInt" : "parseKey");
  return `${scalarWriter(out, type)}(w, ${tag}, ${parse}(key))`;
}

function mapWriter(out: SourceFile, message: DescMessage, field: FieldFacts, keyType: Scalar): string[] {
  const tag = delimitedTag(field.no);
  const map = `pb.${shapeName(message)}["${field.local}"]`;
  const writeEntry = [
    `const start = w.open(${tag});`,
    `${writeKey(out, keyType)};`,
    `${writeValue(out, field, valueTag(2, field), "map[key as never]")};`,
    "w.close(start);",
  ];
  const failed = `${out.runtime("writeEntryFailed")}(error, w, ${tag}, key)`;
  return block(`function ${partName(message, `write_${field.local}`)}(w: Writer, map: ${map}): void`, [
    `const keys = ${out.runtime("keysToWrite")}(w, ${tag}, map, ${hasIntegerKeys(keyType)});`,
    ...block("for (const key of keys)", tryCatch(writeEntry, failed)),
  ]);
}

export function printWriter(out: SourceFile, message: DescMessage, hasDefaults: boolean): void {
  const fields = fieldFacts(message);
  const body = fieldRuns(fields).flatMap((run) =>
    run[0].oneof ? writeCases(out, run, fields) : writeField(out, message, run[0], hasDefaults),
  );
  const failed = `${out.runtime("writeFailed")}(error, w, ${partName(message, "places")}, ownTag)`;
  const parameters = `w: ${out.runtime("type Writer")}, ownTag: number, m: pb.${shapeName(message)}`;
  out.add(
    ...block(`export function ${partName(message, "write")}(${parameters}): void`, [
      "const start = w.open(ownTag);",
      `if (m?.$typeName !== "${message.typeName}") ${out.runtime("checkMessage")}(${partName(message, "codec")}, m);`,
      ...(body.length > 0 ? tryCatch(body, failed) : []),
      `if (m.$unknown) ${out.runtime("writeUnknown")}(w, m.$unknown);`,
      "w.close(start);",
    ]),
    ...fields.flatMap((field) => (field.key ? mapWriter(out, message, field, field.key) : [])),
  );
}
