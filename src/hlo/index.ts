/**
 * XLA programs: which op and which source line each instruction came from.
 * @module tfproto/hlo
 */
export { groupInstructions, type Instruction, type InstructionGroup, listInstructions } from "./instructions.js";
export { type HloOptions, readHloModule } from "./module.js";
