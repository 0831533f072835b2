// Keeps a command from writing over what it reads.
import { type BigIntStats, fstatSync, statSync } from "node:fs";
import type { NamedSource } from "../io/source.js";
import { destinationOf } from "../node/output-file.js";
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

/**
 * The input that writing to `output` would replace, under any of its names. It throws if the output is a descriptor
 * of an input, as in `cat a >> a`, because the command would read what it writes.
 */
export function replacedInput<Input extends NamedSource>(
  output: string | undefined,
  inputs: readonly Input[],
): Input | undefined {
  const file = fileOf(output);
  const identity = identityOf(file);
  const input = identity === undefined ? undefined : inputs.find((input) => identityOfInput(input) === identity);
  if (input && (typeof file === "number" || typeof destinationOf(file) === "number")) {
    throw new UsageError(`${input.name}: the output is redirected to this input`);
  }
  return input;
}

/** Refuses outputs of which one is an input. */
export function protectInputs(outputs: readonly (string | undefined)[], inputs: readonly NamedSource[]): void {
  const identities = new Set(outputs.map((output) => identityOf(fileOf(output))));
  identities.delete(undefined);
  const input = identities.size > 0 && inputs.find((input) => identities.has(identityOfInput(input)));
  if (input) throw new UsageError(`${input.name}: the output would overwrite this input; give it another name`);
}
