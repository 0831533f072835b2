// The files in api/ record today's public surface, so that a change to it shows in review. `npm run api` rewrites them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { program as cli } from "../../src/cli/program.js";
import { entryOf, referenceTypes } from "../support/classes.js";
import { root } from "../support/helpers.js";

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const entries = Object.entries(manifest.exports).filter(([path, target]) => target.types && !path.includes("*"));
const program = ts.createProgram(
  entries.map(([, { types }]) => join(root, types)),
  { module: ts.ModuleKind.NodeNext, types: [] },
);
const checker = program.getTypeChecker();

const exportsOf = (types) =>
  checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(join(root, types))))
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));

test("exports and signatures are as recorded", async () => {
  const printer = ts.createPrinter({ removeComments: true });
  const print = (node) =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^export (declare )?|^ +#private;\n/gm, "");
  const sections = entries.map(([path, { types }]) =>
    [`# ${join("tfproto", path)}`, ...exportsOf(types).flatMap((symbol) => symbol.declarations.map(print))].join("\n"),
  );
  const paths = `# paths\n${Object.keys(manifest.exports).join("\n")}`;
  await expect(`${[paths, ...sections].join("\n\n")}\n`).toMatchFileSnapshot("../../api/library.txt");
});

test("every export has a doc comment", () => {
  const symbols = entries.flatMap(([, { types }]) => exportsOf(types));
  expect(symbols.length).toBeGreaterThan(100);
  expect(
    symbols.filter((symbol) => symbol.getDocumentationComment(checker).length === 0).map(({ name }) => name),
  ).toEqual([]);
});

test("generated names are as recorded", async () => {
  const lines = [];
  for (const entry of [...new Set(referenceTypes.map(entryOf))].sort()) {
    const full = await import(/* @vite-ignore */ `tfproto/${entry}`);
    const mini = Object.keys(await import(/* @vite-ignore */ `tfproto/mini/${entry}`)).sort();
    const services = referenceTypes.filter((type) => type.kind === "service" && entryOf(type) === entry);
    const schemas = await import(/* @vite-ignore */ `tfproto/schema/${entry}`);
    const descriptors = [...mini.map((name) => `${name}Schema`), ...services.map(({ name }) => name)];
    expect(Object.keys(full).sort()).toEqual(mini);
    expect(Object.keys(schemas).sort()).toEqual(descriptors.sort());
    lines.push(`# tfproto/${entry}`, ...mini);
  }
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("../../api/generated.txt");
});

test("commands and flags are as recorded", async () => {
  const lines = cli.commands.flatMap((command) => [
    `tfproto ${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags, argChoices }) => `  ${flags}${argChoices ? ` ${argChoices.join("|")}` : ""}`),
  ]);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("../../api/cli.txt");
});
