import { createFileRegistry, createRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { fromSchema } from "tfproto/schema";
import { fixture } from "./helpers.js";
import { schemaOf } from "./schemas.js";

export const descriptorSet = (name) =>
  createFileRegistry(fromBinary(FileDescriptorSetSchema, fixture(`schema/${name}.binpb`)));

/** The projects' own descriptors. Where two sets have a type, the later one's is kept. */
export const reference = createRegistry(...["xla-newer", "label-map", "serving", "tensorflow"].map(descriptorSet));
export const referenceTypes = [...reference].filter((type) => !type.typeName.startsWith("google."));

export const entryOf = (type) => type.file.proto.package.replaceAll(".", "/");
export const exportNameOf = (type) => type.typeName.slice(type.file.proto.package.length + 1).replaceAll(".", "_");

/** The three kinds of class for one message, through the public imports. */
export async function classesFor(typeName) {
  const type = reference.getMessage(typeName);
  const full = (await import(/* @vite-ignore */ `tfproto/${entryOf(type)}`))[exportNameOf(type)];
  const mini = (await import(/* @vite-ignore */ `tfproto/mini/${entryOf(type)}`))[exportNameOf(type)];
  return { full, mini, dynamic: fromSchema(schemaOf(full)) };
}

export const allClasses = () =>
  Promise.all(referenceTypes.filter((type) => type.kind === "message").map((type) => classesFor(type.typeName)));

export const CENTRAL = {
  op_metadata: "xla.OpMetadata",
  experimental_debug_info: "tensorflow.NodeDef.ExperimentalDebugInfo",
  tensor_metadata: "tensorflow.tf2xla.TensorMetadata",
  function_def: "tensorflow.FunctionDef",
  graph_execution_trace: "tensorflow.GraphExecutionTrace",
};
