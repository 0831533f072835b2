import { allPass, decodeOneOf, isName } from "../fit/fit.js";
import { hasNewerOriginalValues, withNewerXla } from "../fit/newer-xla.js";
import { survey } from "../fit/survey.js";
import { HloModuleProto, HloProto, HloSnapshot, HloUnoptimizedSnapshot } from "../gen/xla/service/hlo_mini.js";
import { describeForeign } from "../io/foreign.js";
import type { SourceOptions } from "../io/input.js";
import { type ByteSource, nameOf } from "../io/source.js";
import { type WarningOptions, warn } from "../io/warning.js";
import { parseWhole } from "../io/zlib/inflate.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { looksLikeText } from "../text/decode.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";

/** Options for `readHloModule`. */
export interface HloOptions extends SourceOptions, DecodedSizeOptions, WarningOptions {}

/** The messages that hold a module. */
export type HloMessage = HloModuleProto | HloProto | HloSnapshot | HloUnoptimizedSnapshot;

/** In the order to try them: an unoptimized snapshot with no inputs has the bytes of an `HloProto`. */
export const HLO_TYPES = /*@__PURE__*/ (() =>
  ([HloModuleProto, HloUnoptimizedSnapshot, HloProto, HloSnapshot] as MiniClass<HloMessage>[]).map(withNewerXla))();

export function moduleIn(message: HloMessage): HloModuleProto | undefined {
  if (message.$typeName === "xla.HloModuleProto") return message;
  return message.$typeName === "xla.HloSnapshot" ? message.hlo?.hloModule : message.hloModule;
}

export function holdsModule(message: HloMessage): boolean {
  if (message.$typeName === "xla.HloUnoptimizedSnapshot" && message.partitions.length + message.version === 0)
    return false;
  const instructions = moduleIn(message)?.computations.flatMap((computation) => computation.instructions) ?? [];
  return allPass(instructions, ({ opcode }) => isName(opcode));
}

function notHlo(bytes: Uint8Array): DecodeError {
  const prefix = "not a binary HloModuleProto, HloProto or HloSnapshot";
  if (bytes.length === 0) return new DecodeError("malformed", 0, `${prefix}: the file is empty`);
  if (looksLikeText(bytes))
    return new DecodeError("malformed", 0, `${prefix}: the file is text; dump with --xla_dump_hlo_as_proto`);
  const foreign = describeForeign(bytes);
  if (foreign) return new DecodeError("malformed", 0, `${prefix}: it is ${foreign}`);
  const { fault } = survey(codecOf(HloModuleProto), bytes);
  if (fault) return new DecodeError(fault.code, fault.offset, `${prefix}: ${fault.detail}`, { cause: fault });
  return new DecodeError("malformed", 0, `${prefix}: it holds no instructions`);
}

const NEWER_VALUES =
  "the module has original values in newer XLA's layout; they are left out of `leaves`, and kept as unknown fields";

/** Reads the module in an `HloModuleProto`, an `HloProto` or a snapshot, gzipped or not. */
export function readHloModule(source: ByteSource, options?: HloOptions): Promise<HloModuleProto> {
  return parseWhole(source, options, (bytes) => {
    const message = decodeOneOf(HLO_TYPES, holdsModule, bytes, options);
    const module = message && moduleIn(message);
    if (!module) throw notHlo(bytes);
    if (options?.onWarning && hasNewerOriginalValues(HloModuleProto, module))
      warn(options, { code: "unknown-fields", message: NEWER_VALUES, file: nameOf(source) });
    return module;
  });
}
