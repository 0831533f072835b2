// Keeps a command from writing over what it reads.
import { type BigIntStats, fstatSync, statSync } from "node:fs";
import type { NamedSource } from "../io/source.js";
import { destinationOf } from "../node/output/output-file.js";
import { STDIN_NAME } from "./inputs.js";
import { STDOUT } from "./output.js";
import { UsageError } from "./report.js";

/** The same for every name and descriptor of one regular file. Absent for anything else. */
export function identityOf(file: string | number): string | undefined {
  let stats: BigIntStats;
  try {
    stats = typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
  } catch {
    // Whatever opens the file reports what is wrong with it.
    return undefined;
  }
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

function fileOf(output: string | undefined): string | number {
  return output === undefined || output === STDOUT ? 1 : output;
}

function identityOfInput(input: NamedSource & { path?: string }): string | undefined {
  return identityOf(input.path ?? (input.name === STDIN_NAME ? 0 : input.name));
}

/** Each output that is one of the inputs, under any of its names. */
function overlaps<Output extends string | undefined>(
  outputs: readonly Output[],
  inputs: readonly NamedSource[],
): { output: Output; input: NamedSource }[] {
  const existing = new Map(outputs.map((output) => [identityOf(fileOf(output)), { output }]));
  existing.delete(undefined);
  if (existing.size === 0) return [];
  return inputs.flatMap((input) => {
    const found = existing.get(identityOfInput(input));
    return found ? [{ ...found, input }] : [];
  });
}

/**
 * The outputs that would replace an input. They must replace all the inputs or none: an output among other inputs is
 * most likely that of an earlier run, which a folder or a glob has picked up, and the shell does not say which.
 * It also throws if one is a descriptor of an input, as in `cat a >> a`, because the command would read what it writes.
 */
export function replacedInputs(outputs: readonly string[], inputs: readonly NamedSource[]): string[] {
  const found = overlaps(outputs, inputs);
  const redirected = found.find(({ output }) => output === STDOUT || typeof destinationOf(output) === "number");
  if (redirected) throw new UsageError(`${redirected.input.name}: the output is redirected to this input`);
  if (found.length > 0 && found.length < inputs.length) {
    const advice = "write it elsewhere, or delete it first if it is from an earlier run";
    throw new UsageError(`${found[0].input.name}: the output is also one of the ${inputs.length} inputs; ${advice}`);
  }
  return found.map(({ output }) => output);
}

/** Refuses outputs of which one is an input. */
export function protectInputs(outputs: readonly (string | undefined)[], inputs: readonly NamedSource[]): void {
  const [first] = overlaps(outputs, inputs);
  if (first) throw new UsageError(`${first.input.name}: the output would overwrite this input; give it another name`);
}
