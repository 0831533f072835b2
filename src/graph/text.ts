import { createRegistry, type DescFile, type DescMessage } from "@bufbuild/protobuf";
import { parseText } from "../convert/text-format.js";
import { file_tensorflow_core_protobuf_saved_model } from "../gen/tensorflow/core/protobuf/saved_model_pb.js";
import type { ModelMessage } from "./decode.js";

function withImports(file: DescFile): DescFile[] {
  return [file, ...file.dependencies.flatMap(withImports)];
}

export function parseTextModel(typeName: ModelMessage["$typeName"], text: string): ModelMessage {
  // The registry also serves an `Any` that is written out in full, as an asset's is.
  const registry = createRegistry(...new Set(withImports(file_tensorflow_core_protobuf_saved_model)));
  return parseText(registry.getMessage(typeName) as DescMessage, text, registry) as ModelMessage;
}
