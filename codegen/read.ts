// Prints a message's decoder: one switch on the whole tag, so that a wrong wire type is an unknown field.
import type { DescMessage } from "@bufbuild/protobuf";
import { isList, lacksPresence, type Scalar } from "../src/message/codec.js";
import { type FieldFacts, fieldFacts } from "../src/message/described/field-facts.js";
import { bulkCoding, delimitedTag, fixedSize, isPackable, valueTag } from "../src/message/scalars.js";
import { entryCost, messageCost } from "../src/wire/decoded-size.js";
import { closedLiteral, zeroLiteral } from "./literals.js";
import { block, capitalize, indent, partName, type SourceFile, shapeName, tryCatch } from "./source-file.js";

function scalarReader(out: SourceFile, scalar: Scalar): string {
  return out.runtime(`read${capitalize(scalar)}`);
}

/** An expression for one value. A child message is merged into `present`. */
function readValue(out: SourceFile, field: FieldFacts, tag: number, present?: string): string {
  const { scalar, child, box, group } = field;
  if (!child) return `${scalarReader(out, scalar)}(r)`;
  const target = box
    ? `${out.runtime("boxOrEmpty")}(${out.runtime(box)}, ${present}, ${out.part(child, "make")}())`
    : present;
  const into = target ? `, ${target}` : "";
  const message = group
    ? `${out.runtime("readGroup")}(r, ${tag}, ${out.part(child, "read")}${into})`
    : `${out.part(child, "read")}(r${into})`;
  return box ? `${box}.unwrap(${message})` : message;
}

function valueCase(out: SourceFile, field: FieldFacts): string {
  const { local, oneof } = field;
  const tag = valueTag(field.no, field);
  const repeated = isList(field);
  const store = (value: string): string => {
    if (oneof) return `m.${oneof} = { case: "${local}", value: ${value} };`;
    return repeated ? `m.${local} = ${out.runtime("append")}(r, m.${local}, ${value});` : `m.${local} = ${value};`;
  };
  if (field.closed) {
    const read = `${out.runtime("readClosed")}<never>(r, m, ${tag}, ${closedLiteral(field.closed)})`;
    return `case ${tag}: { const value = ${read}; if (value !== undefined) ${store("value")} break; }`;
  }
  const present = oneof ? `m.${oneof}.case === "${local}" ? m.${oneof}.value : undefined` : `m.${local}`;
  return `case ${tag}: ${store(readValue(out, field, tag, repeated ? undefined : present))} break;`;
}

/** Reads a list of numbers, which a writer may have packed or not, whatever the schema says. */
function numberListCases(out: SourceFile, field: FieldFacts, scalar: Scalar): string[] {
  const list = `m.${field.local}`;
  const runTag = delimitedTag(field.no);
  if (field.closed) {
    const readRun = `${out.runtime("readPackedClosed")}(r, m, ${runTag}, ${closedLiteral(field.closed)}, ${list})`;
    return [`case ${runTag}: ${list} = ${readRun}; break;`, valueCase(out, field)];
  }
  if (bulkCoding(field)) {
    const readRun = `${out.runtime(`readBulk${capitalize(scalar)}`)}(r, ${list})`;
    return [`case ${runTag}: ${list} = ${readRun}; break;`, valueCase(out, field)];
  }
  const size = fixedSize(scalar);
  const readEither = `${out.runtime("readPacked")}(r, tag, ${list}, ${scalarReader(out, scalar)}${size ? `, ${size}` : ""})`;
  return [`case ${runTag}: case ${valueTag(field.no, field)}: ${list} = ${readEither}; break;`];
}

function entryZero(out: SourceFile, { child, box, closed, scalar }: FieldFacts): string {
  if (box) return "{}";
  // An absent message is read as one of no bytes, so that it is charged for.
  if (child) return `${out.part(child, "read")}(r, undefined, 0)`;
  return closed ? `${closed[0]}` : zeroLiteral(scalar);
}

function entryReader(out: SourceFile, message: DescMessage, field: FieldFacts, key: Scalar): string[] {
  const tag = delimitedTag(field.no);
  const shape = `pb.${shapeName(message)}`;
  const innerTag = valueTag(2, field);
  const undeclared = field.closed ? ` || (value !== undefined && !${closedLiteral(field.closed)}.includes(value))` : "";
  const property = key === "bool" || key.endsWith("64") ? "key.toString()" : "key";
  return block(`function ${partName(message, `read_${field.local}`)}(r: Reader, m: ${shape}): void`, [
    "const start = r.pos;",
    `const outerEnd = r.enter(r.length(), ${entryCost(field)});`,
    `let key = ${zeroLiteral(key)};`,
    `let value: ${shape}["${field.local}"][${key.endsWith("32") ? "number" : "string"}] | undefined;`,
    "let stray = false;",
    ...block("while (r.pos < r.end)", [
      "const tag = r.tag();",
      `if (tag === ${valueTag(1, { scalar: key })}) key = ${scalarReader(out, key)}(r);`,
      `else if (tag !== ${innerTag}) stray = ${out.runtime("skipInEntry")}(r, tag) || stray;`,
      ...block(
        "else",
        tryCatch(
          [`value = ${readValue(out, field, innerTag, "value")};`],
          `${out.runtime("readEntryFailed")}(error, r, key)`,
        ),
      ),
    ]),
    "r.leave(outerEnd);",
    `if (stray${undeclared}) ${out.runtime("keepUnknown")}(r, m, ${tag}, start);`,
    `else ${out.runtime("setEntry")}(m.${field.local}, ${property}, value ?? ${entryZero(out, field)});`,
  ]);
}

function fieldCases(out: SourceFile, message: DescMessage, field: FieldFacts): string[] {
  if (field.label === "map") {
    return [`case ${delimitedTag(field.no)}: ${partName(message, `read_${field.local}`)}(r, m); break;`];
  }
  const { scalar } = field;
  return isList(field) && scalar && isPackable(scalar) ? numberListCases(out, field, scalar) : [valueCase(out, field)];
}

export function startsAsEmptyBytes(field: FieldFacts): boolean {
  return field.scalar === "bytes" && lacksPresence(field);
}

export function printReader(out: SourceFile, message: DescMessage): void {
  const fields = fieldFacts(message);
  const shape = `pb.${shapeName(message)}`;
  const cases = [
    ...fields.flatMap((field) => fieldCases(out, message, field)),
    `default: ${out.runtime("readUnknown")}(r, m, tag);`,
  ];
  // An array is slow to make. So a placeholder stands in each bytes field, and only one that is absent gets its own.
  const bytesFields = fields.filter(startsAsEmptyBytes).map(({ local }) => `m.${local}`);
  const placeholder = bytesFields.length > 0 ? out.runtime("NO_BYTES") : "";
  const parameters = `r: ${out.runtime("type Reader")}, target?: ${shape}, length?: number`;
  out.add(
    ...block(`export function ${partName(message, "read")}(${parameters}): ${shape}`, [
      `const outerEnd = r.enter(length, ${messageCost(fields)});`,
      `const m = target ?? ${partName(message, "make")}(${placeholder});`,
      "let tag = 0;",
      ...tryCatch(
        block("for (; r.pos < r.end; tag = 0)", ["switch ((tag = r.tag())) {", ...indent(cases), "}"]),
        `${out.runtime("fieldFailed")}(error, r, ${partName(message, "places")}, tag, m)`,
      ),
      ...bytesFields.map((held) => `if (${held} === ${placeholder}) ${held} = ${zeroLiteral("bytes")};`),
      "r.leave(outerEnd);",
      "return m;",
    ]),
    ...fields.flatMap((field) => (field.key ? entryReader(out, message, field, field.key) : [])),
  );
}
