// The other JavaScript codecs, each generated from proto/ and used as its docs advise.

import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type DescMessage, fromBinary, type Message, toBinary } from "@bufbuild/protobuf";
import { buildSync } from "esbuild";
import type { MiniClass } from "tfproto";
import { fromSchema } from "tfproto/schema";
import { globSync } from "tinyglobby";
import { run } from "../tests/support/tools.js";
import { LAST_RELEASE, releasedClass } from "./last-release.js";

export const peersFolder = fileURLToPath(new URL("peers", import.meta.url));
const generated = join(peersFolder, "node_modules/.generated");
const protoRoot = fileURLToPath(new URL("../proto", import.meta.url));

const SCHEMAS: Record<string, string> = {
  "tensorflow.GraphDef": "tensorflow/core/framework/graph",
  "tensorflow.GraphExecutionTrace": "tensorflow/core/protobuf/debug_event",
  "xla.OpMetadata": "xla/xla_data",
  "tensorflow.Example": "tensorflow/core/example/example",
  "tensorflow.Event": "tensorflow/core/util/event",
};

/** The descriptor that protoc-gen-es wrote for an input's type. */
export async function schemaOf(typeName: string): Promise<DescMessage> {
  return (await import(`../src/gen/${SCHEMAS[typeName]}_pb.ts`))[`${typeName.split(".")[1]}Schema`];
}

const bin = (name: string): string => join(peersFolder, "node_modules/.bin", name);

/** Writes ts-proto's code, with no JSON, for some schema files and all that they import. */
export function generateTsProto(schemas: string[], out: string, ...options: string[]): void {
  const opt = ["forceLong=bigint", "outputJsonMethods=false", "outputPartialMethods=false", ...options];
  const plugins = [{ local: bin("protoc-gen-ts_proto"), out, strategy: "all", opt }];
  const paths = schemas.flatMap((schema) => ["--path", join(protoRoot, `${schema}.proto`)]);
  run("npx", [
    "buf",
    "generate",
    "--include-imports",
    "--template",
    JSON.stringify({ version: "v2", plugins }),
    ...paths,
  ]);
}

/** pbf's code for a schema file and all that it imports, as one module. */
export function generatePbf(schema: string, ...flags: string[]): string {
  // pbf cannot parse `import public`, and treats every import as public anyway.
  const copy = join(generated, "proto");
  cpSync(protoRoot, copy, { recursive: true });
  for (const path of globSync("**/*.proto", { cwd: copy, absolute: true }))
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("import public ", "import "));
  const code = run(bin("pbf"), [join(copy, `${schema}.proto`), "-I", copy, ...flags]);
  return `${code}\nexport { PbfReader, PbfWriter } from "pbf";\n`;
}

export function installPeers(): void {
  if (existsSync(join(generated, "complete"))) return;
  run("npm", ["ci"], { cwd: peersFolder });
  mkdirSync(generated, { recursive: true });
  generateTsProto(Object.values(SCHEMAS), generated);
  for (const [typeName, schema] of Object.entries(SCHEMAS)) {
    const proto = join(protoRoot, `${schema}.proto`);
    const output = (peer: string): string => join(generated, `${typeName}.${peer}.mjs`);
    writeFileSync(output("pbf"), generatePbf(schema));
    run(bin("pbjs"), [
      "-t",
      "static-module",
      "-w",
      "esm",
      "--no-comments",
      "-r",
      typeName,
      "-p",
      protoRoot,
      "-o",
      output("protobufjs"),
      proto,
    ]);
    buildSync({
      entryPoints: [join(generated, `${schema}.ts`)],
      outfile: output("ts-proto"),
      bundle: true,
      format: "esm",
      packages: "external",
    });
  }
  writeFileSync(join(generated, "complete"), "");
}

export interface PeerCodec {
  decode(bytes: Uint8Array): unknown;
  encode(message: unknown): Uint8Array;
  /** Gives a message that is ready to encode, where `decode` does not. */
  load?(bytes: Uint8Array): unknown;
  /** The peer's own loop over a length-delimited stream in memory. Returns the count. */
  decodeAll?(bytes: Uint8Array): number;
}

/** pbf reads a oneof's other members as zeros, and would write them all. This clears them, outside the timing. */
function clearUnchosen(schema: DescMessage, message: Record<string, unknown>): void {
  for (const { name, oneof, message: child, fieldKind } of schema.fields) {
    if (oneof && message[oneof.name] !== name) message[name] = undefined;
    if (!child || !message[name]) continue;
    for (const item of fieldKind === "message" ? [message[name]] : Object.values(message[name]))
      clearUnchosen(child, item);
  }
}

export const PEERS = ["pbf", "protobufjs", "ts-proto", "Protobuf-ES"];

function classCodec(type: MiniClass): PeerCodec {
  return { decode: (bytes) => type.fromBinary(bytes), encode: (message) => type.toBinary(message as Message) };
}

export async function loadCodec(peer: string, typeName: string): Promise<PeerCodec> {
  const [protoPackage, name] = typeName.split(".");
  if (peer === "tfproto") return classCodec((await import(`tfproto/mini/${protoPackage}`))[name]);
  if (peer === "fromSchema") return classCodec(fromSchema(await schemaOf(typeName)));
  if (peer === LAST_RELEASE) return classCodec(await releasedClass(typeName));
  if (peer === "Protobuf-ES") {
    const schema = await schemaOf(typeName);
    return { decode: (bytes) => fromBinary(schema, bytes), encode: (message) => toBinary(schema, message as Message) };
  }
  const module = await import(join(generated, `${typeName}.${peer}.mjs`));
  if (peer === "pbf") {
    const { PbfReader, PbfWriter, [`read${name}`]: read, [`write${name}`]: write } = module;
    const schema = await schemaOf(typeName);
    return {
      decode: (bytes) => read(new PbfReader(bytes)),
      load(bytes) {
        const message = read(new PbfReader(bytes));
        clearUnchosen(schema, message);
        return message;
      },
      encode(message) {
        const writer = new PbfWriter();
        write(message, writer);
        return writer.finish();
      },
      decodeAll(bytes) {
        let count = 0;
        for (const reader = new PbfReader(bytes); reader.pos < reader.length; )
          if (read(reader, reader.readVarint() + reader.pos)) count++;
        return count;
      },
    };
  }
  const type = peer === "protobufjs" ? module[protoPackage][name] : module[name];
  const fromPeers = createRequire(join(peersFolder, "package.json"));
  // ts-proto knows a reader only by its own copy of the class.
  const { BinaryReader } = await import(join(peersFolder, "node_modules/@bufbuild/protobuf/dist/esm/wire/index.js"));
  const newReader =
    peer === "protobufjs"
      ? fromPeers("protobufjs/minimal").Reader.create
      : (bytes: Uint8Array) => new BinaryReader(bytes);
  return {
    decode: (bytes) => type.decode(bytes),
    encode: (message) => type.encode(message).finish(),
    decodeAll(bytes) {
      let count = 0;
      for (const reader = newReader(bytes); reader.pos < reader.len; )
        if (type.decode(reader, reader.uint32())) count++;
      return count;
    },
  };
}
