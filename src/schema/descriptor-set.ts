// Makes a registry of the files in a descriptor set.
import { create, createFileRegistry, createRegistry, type DescFile, type Registry } from "@bufbuild/protobuf";
import { type DescriptorProto, type FileDescriptorProto, FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { loadShippedFiles } from "./shipped-types.js";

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
export async function registryOf(files: FileDescriptorProto[]): Promise<Registry> {
  const protos = new Map(files.map((proto) => [proto.name, proto]));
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
    throw new Error(`cannot use the descriptor set: ${(cause as Error).message}${advice}`, { cause });
  }
  return createRegistry(...built.values());
}
