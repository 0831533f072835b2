// Reads the file of `--schema`.
import { createFileRegistry, createRegistry, type DescFile, type Registry } from "@bufbuild/protobuf";
import { type DescriptorProto, type FileDescriptorProto, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { readMessageFile } from "../../convert/read.js";
import { loadShippedFiles } from "../../convert/shipped-types.js";
import { fromSchema } from "../../extensions/from-schema.js";
import { DecodeError } from "../../wire/errors.js";
import { openPath } from "../inputs.js";

const HOW_TO_MAKE = "make one with `buf build -o FILE` or `protoc --include_imports -o FILE`";

async function readProtos(path: string): Promise<FileDescriptorProto[]> {
  const sets: FileDescriptorProto[][] = [];
  try {
    for await (const { file } of readMessageFile(fromSchema(FileDescriptorSetSchema), openPath(path))) sets.push(file);
  } catch (cause) {
    if (!(cause instanceof DecodeError)) throw cause;
    throw new Error(`${path}: this is no descriptor set; ${HOW_TO_MAKE}`, { cause });
  }
  const protos = sets.flat();
  if (protos.length > 0 && protos.every(({ name }) => name !== "")) return protos;
  throw new Error(`${path}: this holds no .proto files; ${HOW_TO_MAKE}`);
}

/** A set that a program wrote from its own descriptors, as Python's do, leaves out the default JSON names. */
function fillJsonNames({ field: fields, nestedType }: DescriptorProto): void {
  for (const field of fields) field.jsonName ||= field.name.replace(/_+(.?)/g, (_, next: string) => next.toUpperCase());
  nestedType.forEach(fillJsonNames);
}

/** The types of a descriptor set. An import that the set leaves out is taken from tfproto's own files. */
export async function readDescriptorSet(path: string): Promise<Registry> {
  const protos = new Map((await readProtos(path)).map((proto) => [proto.name, proto]));
  const isComplete = [...protos.values()].every(({ dependency }) => dependency.every((name) => protos.has(name)));
  const shipped = isComplete ? undefined : await loadShippedFiles();
  for (const { messageType } of protos.values()) messageType.forEach(fillJsonNames);

  const built = new Map<string, DescFile>();
  const resolve = (name: string): DescFile | FileDescriptorProto => {
    const file = built.get(name) ?? protos.get(name) ?? shipped?.get(name);
    if (!file) throw new Error(`it imports ${name} and does not hold it; give protoc --include_imports`);
    return file;
  };
  try {
    for (const [name, proto] of protos) built.set(name, createFileRegistry(proto, resolve).getFile(name) as DescFile);
  } catch (cause) {
    throw new Error(`${path}: cannot use the descriptor set: ${(cause as Error).message}`, { cause });
  }
  return createRegistry(...built.values());
}
