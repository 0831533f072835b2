import { HloModuleProto, type StackFrameIndexProto } from "../gen/xla/service/hlo_decode.js";
import { type OpMetadata, PrimitiveType, type ShapeProto } from "../gen/xla/xla_data_decode.js";
import { checkMessage } from "../message/codec.js";
import { compareText } from "../text/compare.js";
import { describe } from "../wire/errors.js";

/** An XLA instruction and where it came from. What the module does not say is "" or 0. */
export interface Instruction {
  computation: string;
  name: string;
  opcode: string;
  /** The kind of framework op. JAX does not set it. */
  opType: string;
  opName: string;
  /** From the instruction's metadata, or else the innermost frame in the module's stack frame index. */
  sourceFile: string;
  sourceLine: number;
  /** As XLA prints it, without the layout: `f32[2,3]`. */
  shape: string;
}

/** The instructions that came from one op or one source line. */
export interface InstructionGroup {
  /** The op's name, or `FILE:LINE`. It is "" for the instructions that have none. */
  key: string;
  count: number;
  /** The kinds of framework op among them. */
  opTypes: string[];
  /** How many there are of each opcode. */
  opcodes: Record<string, number>;
}

const typeNames = /*@__PURE__*/ (() =>
  new Map<number, string>(
    Object.entries(PrimitiveType).map(([name, type]) => [type, name.toLowerCase().replace("opaque_type", "opaque")]),
  ))();

function hloShapeText(shape: ShapeProto | undefined): string {
  if (!shape) return "";
  if (shape.elementType === PrimitiveType.TUPLE) return `(${shape.tupleShapes.map(hloShapeText).join(", ")})`;
  if (shape.elementType === PrimitiveType.BUFFER) return `b(${hloShapeText(shape.tupleShapes[0])})`;
  // A dynamic dimension stores its bound, or a negative number if it has none.
  const sizes = shape.dimensions.map((size, axis) =>
    size < 0 ? "?" : shape.isDynamicDimension[axis] ? `<=${size}` : size,
  );
  return `${typeNames.get(shape.elementType) ?? `type${shape.elementType}`}[${sizes.join(",")}]`;
}

function sourceOf(
  metadata: OpMetadata | undefined,
  index: StackFrameIndexProto | undefined,
): Pick<Instruction, "sourceFile" | "sourceLine"> {
  // Ids count from 1, and 0 is none.
  const frame = metadata?.sourceFile ? undefined : index?.stackFrames[(metadata?.stackFrameId ?? 0) - 1];
  const location = frame && index?.fileLocations[frame.fileLocationId - 1];
  if (location) return { sourceFile: index?.fileNames[location.fileNameId - 1] ?? "", sourceLine: location.line };
  return { sourceFile: metadata?.sourceFile ?? "", sourceLine: metadata?.sourceLine ?? 0 };
}

/** Every instruction of a module, in stored order. */
export function listInstructions(module: HloModuleProto): Instruction[] {
  checkMessage(HloModuleProto, module);
  return module.computations.flatMap((computation) =>
    computation.instructions.map(({ name, opcode, metadata, shape }) => ({
      computation: computation.name,
      name,
      opcode,
      opType: metadata?.opType ?? "",
      opName: metadata?.opName ?? "",
      ...sourceOf(metadata, module.stackFrameIndex),
      shape: hloShapeText(shape),
    })),
  );
}

export function sourceText({ sourceFile, sourceLine }: Instruction): string {
  return sourceFile && `${sourceFile}:${sourceLine}`;
}

/** Groups instructions by the op or the source line that they came from. The largest groups come first. */
export function groupInstructions(instructions: readonly Instruction[], by: "op" | "source"): InstructionGroup[] {
  if (by !== "op" && by !== "source") throw new TypeError(`group by "op" or "source", not ${describe(by)}`);
  const groups = new Map<string, Instruction[]>();
  for (const instruction of instructions) {
    const key = by === "op" ? instruction.opName || instruction.opType : sourceText(instruction);
    const members = groups.get(key) ?? [];
    members.push(instruction);
    groups.set(key, members);
  }
  return Array.from(groups, ([key, members]) => {
    const opcodes = new Map<string, number>();
    for (const { opcode } of members) opcodes.set(opcode, (opcodes.get(opcode) ?? 0) + 1);
    const opTypes = [...new Set(members.map(({ opType }) => opType))].filter(Boolean);
    return { key, count: members.length, opTypes, opcodes: Object.fromEntries(opcodes) };
  }).sort((a, b) => b.count - a.count || compareText(a.key, b.key));
}
