// Reads the file of `--schema`.
import type { Registry } from "@bufbuild/protobuf";
import { type FileDescriptorProto, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { FormatInDoubt, formatOf, openMessageFile, readAs } from "../convert/read.js";
import { readAllBytes } from "../io/input.js";
import { registryOf } from "../schema/descriptor-set.js";
import { fromSchema } from "../schema/from-schema.js";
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
      return type.fromJsonString(text, { ignoreUnknownFields: true }).file;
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

export async function readDescriptorSet(path: string): Promise<Registry> {
  const files = await readProtos(path);
  if (files.length === 0 || files.some(({ name }) => name === "")) {
    throw new Error(`${path}: this holds no .proto files; ${HOW_TO_MAKE}`);
  }
  return registryOf(files).catch((cause: Error) => {
    throw new Error(`${path}: ${cause.message}`, { cause });
  });
}
