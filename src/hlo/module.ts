import { decodeIfFits, isName } from "../convert/fit.js";
import { HloModuleProto, HloProto } from "../gen/xla/service/hlo_mini.js";
import { parseWhole } from "../io/inflate.js";
import type { SourceOptions } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import { looksLikeText } from "../io/text.js";
import { DecodeError } from "../wire/errors.js";

function isModule(module: HloModuleProto | undefined): module is HloModuleProto {
  const instructions = module?.computations.flatMap((computation) => computation.instructions) ?? [];
  return instructions.length > 0 && instructions.every(({ opcode }) => isName(opcode));
}

/** Finds out by content whether the bytes are a bare module or one inside an `HloProto`. */
export function decodeHlo(bytes: Uint8Array): { typeName: string; module: HloModuleProto } | undefined {
  const bare = decodeIfFits(HloModuleProto, bytes);
  if (isModule(bare)) return { typeName: HloModuleProto.typeName, module: bare };
  const wrapped = decodeIfFits(HloProto, bytes)?.hloModule;
  return isModule(wrapped) ? { typeName: HloProto.typeName, module: wrapped } : undefined;
}

function notHlo(bytes: Uint8Array): DecodeError {
  const prefix = "not a binary HloModuleProto or HloProto";
  if (looksLikeText(bytes))
    return new DecodeError("malformed", 0, `${prefix}: the file is text; dump with --xla_dump_hlo_as_proto`);
  try {
    HloModuleProto.fromBinary(bytes);
  } catch (error) {
    const { code, offset, detail, path } = error as DecodeError;
    return new DecodeError(code, offset, `${prefix}: ${detail}`, { path });
  }
  return new DecodeError("malformed", 0, `${prefix}: it holds no instructions`);
}

/** Reads the module in an `HloModuleProto` or an `HloProto`, gzipped or not. */
export function readHloModule(source: ByteSource, options?: SourceOptions): Promise<HloModuleProto> {
  return parseWhole(source, options, (bytes) => {
    const found = decodeHlo(bytes);
    if (!found) throw notHlo(bytes);
    return found.module;
  });
}
