// Reads the file of `--schema`.
import {
  create,
  createFileRegistry,
  createRegistry,
  type DescFile,
  fromJsonString,
  type Registry,
} from "@bufbuild/protobuf";
import {
  type DescriptorProto,
  type FileDescriptorProto,
  FileDescriptorProtoSchema,
  FileDescriptorSetSchema,
} from "@bufbuild/protobuf/wkt";
import { FormatInDoubt, formatOf, openMessageFile, readAs } from "../convert/read.js";
import { readAllBytes } from "../io/input.js";
import { fromSchema } from "../schema/from-schema.js";
import { loadShippedFiles } from "../schema/shipped-types.js";
import { decodeText } from "../text/decode.js";
import { openPath } from "./inputs.js";

const HOW_TO_MAKE = "make one with `buf build -o FILE` or `protoc --include_imports -o FILE`";

async function readProtos(path: string): Promise<FileDescriptorProto[]> {
  const type = fromSchema(FileDescriptorSetSchema);
  const file = await openMessageFile(openPath(path), {});
  try {
    const format = await formatOf(type, file, {});
    if (format === "json") {
      // buf adds fields of its own.
      const text = decodeText(await readAllBytes(file.input, undefined));
      return fromJsonString(FileDescriptorSetSchema, text, { ignoreUnknownFields: true }).file;
    }
    const protos: FileDescriptorProto[][] = [];
    for await (const set of await readAs(type, file.input, format, {})) protos.push(set.file);
    return protos.flat();
  } catch (cause) {
    const reason = cause instanceof FormatInDoubt ? "" : ` (${(cause as Error).message})`;
    throw new Error(`${path}: cannot read this as a descriptor set${reason}; ${HOW_TO_MAKE}`, { cause });
  } finally {
    await file.input.close();
  }
}

/** A set that a program wrote from its own descriptors, as Python's do, leaves out the default JSON names. */
function fillJsonNames({ field: fields, nestedType }: DescriptorProto): void {
  for (const field of fields) field.jsonName ||= field.name.replace(/_+(.?)/g, (_, next: string) => next.toUpperCase());
  nestedType.forEach(fillJsonNames);
}

/** An import that the set leaves out may only forward to a moved file of TensorFlow's, or only declare options. */
function standInFor(name: string, shipped: ReadonlyMap<string, DescFile>): FileDescriptorProto {
  return create(FileDescriptorProtoSchema, { name, dependency: [...shipped.keys()] });
}

/** The types of a descriptor set. What it imports and does not hold is taken from tfproto's own files. */
export async function readDescriptorSet(path: string): Promise<Registry> {
  const protos = new Map((await readProtos(path)).map((proto) => [proto.name, proto]));
  if (protos.size === 0 || protos.has("")) throw new Error(`${path}: this holds no .proto files; ${HOW_TO_MAKE}`);
  const imports = new Set([...protos.values()].flatMap(({ dependency }) => dependency));
  const leftOut = [...imports].filter((name) => !protos.has(name));
  const shipped = leftOut.length > 0 ? await loadShippedFiles() : new Map<string, DescFile>();
  for (const { messageType } of protos.values()) messageType.forEach(fillJsonNames);

  const built = new Map<string, DescFile>();
  const resolve = (name: string): DescFile | FileDescriptorProto =>
    built.get(name) ?? protos.get(name) ?? shipped.get(name) ?? standInFor(name, shipped);
  try {
    for (const [name, proto] of protos) built.set(name, createFileRegistry(proto, resolve).getFile(name) as DescFile);
  } catch (cause) {
    const missing = leftOut.filter((name) => !shipped.has(name));
    const advice = missing.length > 0 ? `; it leaves out ${missing.join(" and ")}, so make it with its imports` : "";
    throw new Error(`${path}: cannot use the descriptor set: ${(cause as Error).message}${advice}`, { cause });
  }
  return createRegistry(...built.values());
}
