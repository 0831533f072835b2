// Prints a message's encoder: its fields in number order, then the unknown ones.
import type { DescMessage } from "@bufbuild/protobuf";
import type { Scalar } from "../src/message/codec.js";
import { type FieldFacts, fieldFacts } from "../src/message/field-facts.js";
import { delimitedTag, hasIntegerKeys, takesTextKey, valueTag } from "../src/message/scalars.js";
import { closedLiteral, HAS_PACKED_LOOP, zeroLiteral } from "./scalar-code.js";
import { block, capitalize, partName, type SourceFile, shapeName, tryCatch } from "./source-file.js";

function scalarWriter(out: SourceFile, scalar: Scalar | undefined): string {
  return out.runtime(`write${capitalize(scalar as Scalar)}`);
}

function writeValue(out: SourceFile, field: FieldFacts, tag: number | string, value: string): string {
  if (field.closed) return `${out.runtime("writeClosed")}(w, ${tag}, ${value}, ${closedLiteral(field.closed)})`;
  if (!field.child) return `${scalarWriter(out, field.scalar)}(w, ${tag}, ${value})`;
  const child = field.box ? `${out.runtime(field.box)}.wrap(${value}, ${out.part(field.child, "make")}())` : value;
  return `${out.part(field.child, "write")}(w, ${tag}, ${child})`;
}

/** True also for a value of the wrong type, so that the writer refuses it. */
function isPresent(out: SourceFile, { local, label, scalar, child }: FieldFacts, hasDefaults: boolean): string {
  const value = `m.${local}`;
  if (label !== "implicit")
    return child || !hasDefaults ? `${value} !== undefined` : `${out.runtime("isSet")}(m, "${local}")`;
  if (scalar === "bytes") return `${value}?.length !== 0`;
  if (scalar === "float" || scalar === "double") return `!Object.is(${value}, 0)`;
  return `${value} !== ${zeroLiteral(out, scalar as Scalar)}`;
}

function writeRun(out: SourceFile, field: FieldFacts): string {
  const start = `w, ${delimitedTag(field.no)}, m.${field.local}`;
  if (field.closed)
    return `${out.runtime("writePacked")}(${start}, (w, tag, item) => ${writeValue(out, field, "tag", "item")})`;
  if (HAS_PACKED_LOOP.has(field.scalar))
    return `${out.runtime(`writePacked${capitalize(field.scalar as Scalar)}`)}(${start})`;
  return `${out.runtime("writePacked")}(${start}, ${scalarWriter(out, field.scalar)})`;
}

function writeField(out: SourceFile, message: DescMessage, field: FieldFacts, hasDefaults: boolean): string[] {
  const tag = valueTag(field.no, field);
  const value = `m.${field.local}`;
  switch (field.label) {
    case "map":
      return [`${partName(message, `write_${field.local}`)}(w, ${value});`];
    case "packed":
      return [`if (${value}?.length !== 0) ${writeRun(out, field)};`];
    case "list":
      return block(`if (${value}?.length !== 0)`, [
        `const list = ${out.runtime("checkList")}(w, ${tag}, ${value});`,
        `for (index = 0; index < list.length; index++) ${writeValue(out, field, tag, "list[index]")};`,
        "index = -1;",
      ]);
    default: {
      const write = `if (${isPresent(out, field, hasDefaults)}) ${writeValue(out, field, tag, value)};`;
      if (field.label !== "required") return [write];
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

function mapWriter(out: SourceFile, message: DescMessage, field: FieldFacts): string[] {
  const tag = delimitedTag(field.no);
  const keyType = field.key as Scalar;
  const key = takesTextKey(keyType) ? "key as never" : `${out.runtime("parseKey")}(key)`;
  const map = `pb.${shapeName(message)}["${field.local}"]`;
  return block(
    `function ${partName(message, `write_${field.local}`)}(w: Writer, map: ${map}): void`,
    block(
      `for (const key of ${out.runtime("keysToWrite")}(w, ${tag}, map, ${hasIntegerKeys(keyType)}))`,
      tryCatch(
        [
          `const start = ${out.runtime("open")}(w, ${tag});`,
          `${scalarWriter(out, keyType)}(w, ${valueTag(1, { scalar: keyType })}, ${key});`,
          `${writeValue(out, field, valueTag(2, field), "map[key as never]")};`,
          `close(w, ${tag}, start);`,
        ],
        `${out.runtime("writeEntryFailed")}(error, w, ${tag}, key)`,
      ),
    ),
  );
}

export function printWriter(out: SourceFile, message: DescMessage, hasDefaults: boolean): void {
  const fields = fieldFacts(message);
  const runs: FieldFacts[][] = [];
  for (const field of fields) {
    const run = runs.at(-1);
    if (field.oneof && run?.[0].oneof === field.oneof) run.push(field);
    else runs.push([field]);
  }
  const body = runs.flatMap((run) =>
    run[0].oneof ? writeCases(out, run, fields) : writeField(out, message, run[0], hasDefaults),
  );
  const hasLists = fields.some((field) => field.label === "list");
  const failed = `${out.runtime("writeFailed")}(error, w, ${partName(message, "codec")}, ownTag${hasLists ? ", index" : ""})`;
  const parameters = `w: ${out.runtime("type Writer")}, ownTag: number, m: pb.${shapeName(message)}`;
  out.add(
    ...block(`export function ${partName(message, "write")}(${parameters}): void`, [
      `const start = ${out.runtime("openMessage")}(w, ownTag, m, "${message.typeName}");`,
      ...(hasLists ? ["let index = -1;"] : []),
      ...(body.length > 0 ? tryCatch(body, failed) : []),
      `if (m.$unknown) ${out.runtime("writeUnknown")}(w, m.$unknown);`,
      `${out.runtime("close")}(w, ownTag, start);`,
    ]),
    ...fields.filter((field) => field.label === "map").flatMap((field) => mapWriter(out, message, field)),
  );
}
