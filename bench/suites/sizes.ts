// The size of a page, bundled by esbuild, minified and gzipped. For one that only reads, each peer generates decoders alone.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { fixture } from "../../tests/support/helpers.js";
import { generatePbf, generateTsProto, peersFolder } from "../peers.js";
import { printTable } from "../report.js";

const generated = join(peersFolder, "node_modules/.generated/decoders");

interface Page {
  readonly name: string;
  readonly protoPackage: string;
  readonly schema: string;
  readonly input: string;
  /** How many frames the input holds, if it is a length-delimited stream. */
  readonly frames?: number;
}

const PAGES: Page[] = [
  { name: "OpMetadata", protoPackage: "xla", schema: "xla/xla_data", input: "op_metadata.binpb" },
  {
    name: "FunctionDef",
    protoPackage: "tensorflow",
    schema: "tensorflow/core/framework/function",
    input: "function_def.binpb",
  },
  {
    name: "GraphExecutionTrace",
    protoPackage: "tensorflow",
    schema: "tensorflow/core/protobuf/debug_event",
    input: "traces.delimited",
    frames: 18,
  },
];

function tfprotoSource(kind: "decode" | "mini", { name, protoPackage, frames }: Page): string {
  const imports = `import { ${name} as T } from "tfproto/${kind}/${protoPackage}";`;
  if (!frames) return `${imports} export default (bytes) => [T.fromBinary(bytes)];`;
  return `${imports} import { readDelimitedStream } from "tfproto";
    export default async (source) => {
      const messages = [];
      for await (const message of readDelimitedStream(T, source)) messages.push(message);
      return messages;
    };`;
}

/** Neither peer reads from a stream, so theirs is a loop over bytes that are already in memory. */
function frameLoop(readerClass: string, length: string, readFrame: string): string {
  return `export default (bytes) => {
    const messages = [];
    for (const reader = new ${readerClass}(bytes); reader.pos < reader.${length}; ) messages.push(${readFrame});
    return messages;
  };`;
}

function pbfSource({ name, schema, frames }: Page): string {
  const path = join(generated, `${name}.pbf.mjs`);
  writeFileSync(path, generatePbf(schema, "--no-write"));
  const imports = `import { PbfReader, read${name} as read } from ${JSON.stringify(path)};`;
  if (!frames) return `${imports} export default (bytes) => [read(new PbfReader(bytes))];`;
  return imports + frameLoop("PbfReader", "length", "read(reader, reader.readVarint() + reader.pos)");
}

function tsProtoSource({ name, schema, frames }: Page): string {
  const imports = `import { ${name} as T } from ${JSON.stringify(join(generated, schema))};`;
  if (!frames) return `${imports} export default (bytes) => [T.decode(bytes)];`;
  const wire = join(peersFolder, "node_modules/@bufbuild/protobuf/dist/esm/wire/index.js");
  const reader = `import { BinaryReader } from ${JSON.stringify(wire)};`;
  return imports + reader + frameLoop("BinaryReader", "len", "T.decode(reader, reader.uint32())");
}

const CANDIDATES: Record<string, (page: Page) => string> = {
  "tfproto/decode": (page) => tfprotoSource("decode", page),
  "tfproto/mini": (page) => tfprotoSource("mini", page),
  pbf: pbfSource,
  "ts-proto": tsProtoSource,
};

/** A page that uses all of a class: binary, JSON, `equals` and `clone`. It gives back the message that it was given. */
const WHOLE_CLASS: Record<string, (page: Page) => string> = {
  tfproto: ({ name, protoPackage }) => `import { ${name} as T } from "tfproto/${protoPackage}";
    export default (bytes) => {
      const message = T.create(T.fromBinary(bytes));
      const copy = T.fromJsonString(T.toJsonString(T.clone(T.fromBinary(T.toBinary(message)))));
      return T.equals(copy, message) ? [copy] : [];
    };`,
  "Protobuf-ES": ({ name, schema }) => `import { ${name}Schema as S } from "tfproto/gen/${schema}_pb.js";
    import { clone, create, equals, fromBinary, fromJsonString, toBinary, toJsonString } from "@bufbuild/protobuf";
    export default (bytes) => {
      const message = create(S, fromBinary(S, bytes));
      const copy = fromJsonString(S, toJsonString(S, clone(S, fromBinary(S, toBinary(S, message)))));
      return equals(S, copy, message) ? [copy] : [];
    };`,
};

/** Also runs the bundle, to check that it does the job. */
async function gzippedSize(candidate: string, source: string, page: Page): Promise<number> {
  const stdin = { contents: source, resolveDir: import.meta.dirname };
  const [{ contents }] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
  const path = join(generated, `${page.name}.${candidate.replace("/", "-")}.bundle.mjs`);
  writeFileSync(path, contents);
  const { default: read } = await import(pathToFileURL(path).href);
  const messages = await read(fixture(`messages/${page.input}`));
  assert.equal(messages.length, page.frames ?? 1, `${candidate} misreads ${page.input}`);
  return gzipSync(contents).length;
}

export async function sizes(): Promise<void> {
  mkdirSync(generated, { recursive: true });
  const schemas = PAGES.map(({ schema }) => schema);
  generateTsProto(schemas, generated, "outputEncodeMethods=decode-only");
  const candidates = Object.keys(CANDIDATES);
  const rows: string[][] = [];
  for (const page of PAGES) {
    const row = [page.frames ? `A stream of ${page.name}` : page.name];
    for (const candidate of candidates) row.push(`${await gzippedSize(candidate, CANDIDATES[candidate](page), page)}`);
    rows.push(row);
  }
  printTable("A page that only reads (bytes, gzipped)", ["Decodes", ...candidates], rows);

  const wholeRows: string[][] = [];
  for (const page of PAGES) {
    const one = page.frames ? { ...page, input: "graph_execution_trace.binpb", frames: 1 } : page;
    const row = [page.name];
    for (const [candidate, sourceOf] of Object.entries(WHOLE_CLASS))
      row.push(`${await gzippedSize(candidate, sourceOf(page), one)}`);
    wholeRows.push(row);
  }
  printTable("A whole class (bytes, gzipped)", ["Class", ...Object.keys(WHOLE_CLASS)], wholeRows);
}
