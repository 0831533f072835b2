// The protoc plugin that makes message classes. It writes beside protoc-gen-es's output.
// Its option `library=PATH` is the way from the output folder to `src`; the default is `..`.
import type { DescFile } from "@bufbuild/protobuf";
import { Edition } from "@bufbuild/protobuf/wkt";
import { createEcmaScriptPlugin, runNodeJs, type Schema } from "@bufbuild/protoplugin";
import { printDecodeFile } from "./decode-file.js";
import { printCatalog, printFullEntry, printLightEntry, printSchemaEntry, printTableList } from "./entries.js";
import { printJsonFile } from "./json-file.js";
import { printMiniFile, typesIn } from "./mini-file.js";
import { isWellKnown, SourceFile } from "./source-file.js";

interface Options {
  library: string;
}

function generate(schema: Schema<Options>): void {
  const emit = (path: string, print: (out: SourceFile) => void): void => {
    const out = new SourceFile(path, schema.options.library);
    print(out);
    schema.generateFile(`${path}.ts`).print(out.toString());
  };

  const hasTypes = (file: DescFile): boolean => typesIn(file).length > 0;
  // A file that only forwards to another declares nothing.
  const files = schema.files.filter((file) => hasTypes(file) || file.services.length > 0);
  for (const file of [...files.filter(hasTypes), ...schema.allFiles.filter(isWellKnown)]) {
    emit(`${file.name}_mini`, (out) => printMiniFile(out, file));
    emit(`${file.name}_json`, (out) => printJsonFile(out, file));
    if (!isWellKnown(file)) emit(`${file.name}_decode`, (out) => printDecodeFile(out, file));
  }

  const packages = new Map<string, DescFile[]>();
  for (const file of files) packages.set(file.proto.package, [...(packages.get(file.proto.package) ?? []), file]);
  for (const [name, members] of packages) {
    const path = name.replaceAll(".", "/");
    emit(`full/${path}`, (out) => printFullEntry(out, members));
    emit(`mini/${path}`, (out) => printLightEntry(out, members, "mini"));
    emit(`decode/${path}`, (out) => printLightEntry(out, members, "decode"));
    emit(`schema/${path}`, (out) => printSchemaEntry(out, members));
  }
  emit("catalog", (out) => printCatalog(out, files));
  emit("table-files", (out) => printTableList(out, files));
}

runNodeJs(
  createEcmaScriptPlugin<Options>({
    name: "protoc-gen-tfproto",
    version: "v1",
    maximumEdition: Edition.EDITION_2024,
    parseOptions: (options) => ({ library: options.find(({ key }) => key === "library")?.value ?? ".." }),
    generateTs: generate,
  }),
);
