// Holds today's declarations to a released record, by writing a program that compiles only if nothing is gone or narrowed.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { root } from "./helpers.js";

/** The types that the record names and does not declare. */
const OUTSIDE_TYPES = `
import type { DescMessage, JsonReadOptions, JsonValue, JsonWriteOptions, JsonWriteStringOptions } from "@bufbuild/protobuf";
import type { Message, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { HParamsPluginData } from "tfproto/mini/tensorboard/hparams";
import type { DataType, Example, GraphDef, MetaGraphDef, SavedModel } from "tfproto/mini/tensorflow";
import type { SequenceExample, Summary_Value, TensorProto } from "tfproto/mini/tensorflow";
import type { HloModuleProto } from "tfproto/mini/xla";`;

/** The lines under each `# heading` of a record. */
export function sectionsOf(record) {
  const sections = record.split(/^# /m).slice(1);
  return new Map(sections.map((section) => section.trimEnd().split("\n")).map(([name, ...lines]) => [name, lines]));
}

const textsOf = (nodes) => (nodes ?? []).map((node) => node.getText()).join(", ");
const generics = (node) => (node.typeParameters ? `<${textsOf(node.typeParameters)}>` : "");
const applied = (node) => (node.typeParameters ? `<${textsOf(node.typeParameters.map(({ name }) => name))}>` : "");

/** A function type is compared strictly, where a method is not. */
function functionType(node, result = node.type.getText()) {
  const parameters = node.parameters.map((each, n) => `p${n}${each.questionToken ? "?" : ""}: ${each.type.getText()}`);
  return `(${parameters.join(", ")}) => ${result}`;
}

function memberChecks(node, today) {
  return node.members.map((member) => {
    if (ts.isConstructorDeclaration(member))
      return `api.${node.name.text} satisfies new ${generics(node)}${functionType(member, today)};`;
    const key = ts.isIdentifier(member.name) ? `.${member.name.text}` : member.name.getText();
    const type = member.parameters && !ts.isGetAccessor(member) ? functionType(member) : member.type?.getText();
    return `${generics(node)}(value: ${today}) => value${key} satisfies ${type ?? member.initializer.getText()};`;
  });
}

function checksOf(node, { givenByUs, mayGainMembers }) {
  const name = node.name.text;
  if (ts.isFunctionDeclaration(node)) return [`api.${name} satisfies ${generics(node)}${functionType(node)};`];
  const today = `api.${name}${applied(node)}`;
  if (ts.isClassDeclaration(node) || givenByUs.includes(name)) return memberChecks(node, today);
  const released = `Released${name}${applied(node)}`;
  const kept = ts.isInterfaceDeclaration(node) ? `Pick<${today}, keyof ${released}>` : today;
  const targets = mayGainMembers.includes(name) ? [kept] : [kept, today];
  return [
    node.getText().replace(name, `Released${name}`).replaceAll("\n", " "),
    ...targets.map((target) => `${generics(node)}(value: ${released}): ${target} => value;`),
  ];
}

/** What a program that was written against `record` would now fail on, as the compiler words it. */
export function breaksSince(record, exceptions) {
  const entries = [...sectionsOf(record)]
    .filter(([entry]) => entry.startsWith("tfproto"))
    .map(([entry, lines]) => [
      entry,
      ts.createSourceFile("", lines.join("\n"), ts.ScriptTarget.Latest, true).statements,
    ]);
  // A released program names a type by importing it, so it gets today's.
  const imports = entries.map(([entry, nodes]) => {
    const names = nodes.filter((node) => !ts.isFunctionDeclaration(node)).map(({ name }) => name);
    return `import type { ${textsOf(names)} } from "${entry}";`;
  });
  const folder = join(root, ".cache/released");
  mkdirSync(folder, { recursive: true });
  const paths = entries.map(([entry, nodes]) => {
    const path = join(folder, `${entry.replace("/", "-")}.ts`);
    const checks = nodes.flatMap((node) => checksOf(node, exceptions));
    writeFileSync(path, [OUTSIDE_TYPES, ...imports, `import * as api from "${entry}";`, ...checks].join("\n"));
    return path;
  });
  const program = ts.createProgram(paths, {
    module: ts.ModuleKind.NodeNext,
    strict: true,
    skipLibCheck: true,
    types: [],
  });
  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const line = file.text.split("\n")[file.getLineAndCharacterOfPosition(start).line];
    return `${line}\n${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
}
