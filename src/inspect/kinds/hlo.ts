import { HloModuleProto } from "../../gen/xla/service/hlo_mini.js";
import { HLO_TYPES, type HloMessage, holdsModule, moduleIn } from "../../hlo/module.js";
import type { MiniClass } from "../../message/mini-class.js";
import { countsText, plural } from "../../text/words.js";
import { type Kind, type KnownType, sureIf, tally } from "./contract.js";

type Summary = {
  kind: "hlo";
  name: string;
  entryComputation: string;
  computations: number;
  instructions: number;
  opcodes: Record<string, number>;
};

const DESCRIPTIONS = {
  "xla.HloModuleProto": "an XLA module",
  "xla.HloProto": "an XLA module with its buffer assignment",
  "xla.HloSnapshot": "an XLA module with the arguments and result of one run",
  "xla.HloUnoptimizedSnapshot": "an unoptimized XLA module with its arguments",
};

function summarize(message: HloMessage): Summary {
  const { name, entryComputationName, computations } = moduleIn(message) ?? HloModuleProto.create();
  const opcodes = computations.flatMap(({ instructions }) => instructions.map(({ opcode }) => opcode));
  return {
    kind: "hlo",
    name,
    entryComputation: entryComputationName,
    computations: computations.length,
    instructions: opcodes.length,
    opcodes: tally(opcodes),
  };
}

function knownHlo(type: MiniClass<HloMessage>): KnownType<HloMessage, Summary> {
  return {
    type,
    description: DESCRIPTIONS[type.typeName],
    weigh: (message) => sureIf(holdsModule(message)),
    summarize,
  };
}

export const hlo: Kind<"hlo", Summary> = {
  name: "hlo",
  types: /*@__PURE__*/ HLO_TYPES.map(knownHlo),
  outline: ({ name, computations, instructions, opcodes }) => [
    { title: `module ${name}, ${plural(computations, "computation")}, ${plural(instructions, "instruction")}` },
    { title: `opcodes: ${countsText(opcodes)}` },
  ],
};
