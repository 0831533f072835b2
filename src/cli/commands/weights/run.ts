import { extname } from "node:path";
import { compareWeights } from "../../../checkpoint/compare.js";
import { writeSafetensors } from "../../../checkpoint/safetensors.js";
import type { CheckpointTensor, Weights } from "../../../checkpoint/weights.js";
import type { Warning, WarningOptions } from "../../../io/warning.js";
import { matcher } from "../../inputs.js";
import { STDOUT, withOutput, withOutputSink } from "../../output.js";
import { protectInputs } from "../../overwrite.js";
import { onWarning, printNote, showProgress, stopAtLoss, UsageError } from "../../report.js";
import { plural } from "../../table.js";
import { printChanges, printJsonChanges } from "./diff.js";
import { printTensorError } from "./faults.js";
import { printJsonListing, printListing } from "./list.js";
import { type OpenWeights, openWeights } from "./open.js";

interface Flags {
  json?: boolean;
  stats?: boolean;
  diff?: string;
  output?: string;
  partial?: boolean;
  maxTensorBytes?: number;
  maxIndexBytes?: number;
}

type Filter = (tensor: CheckpointTensor) => boolean;

function withProgress(weights: Weights, total: number): Weights {
  let started = 0;
  const showing =
    <Options, Result>(read: (key: string, options?: Options) => Result) =>
    (key: string, options?: Options): Result => {
      started++;
      showProgress(() => `[${started}/${total}] ${key}`);
      return read(key, options);
    };
  return { ...weights, read: showing(weights.read), readBytes: showing(weights.readBytes) };
}

function checkOutputName(output: string): void {
  if (output === STDOUT && process.stdout.isTTY)
    throw new UsageError("safetensors is binary; give -o a file or a pipe");
  if (["", ".safetensors"].includes(extname(output).toLowerCase())) return;
  throw new UsageError(`${output}: -o writes safetensors, so the name must end in .safetensors`);
}

/** Without `--partial`, weights that are left out fail the command, and stop it before it writes a file. */
function lossHandler({ partial, output }: Flags): (warning: Warning) => void {
  const refuse = output === undefined ? onWarning : stopAtLoss;
  return (warning) => {
    if (!warning.isLoss) onWarning(warning);
    else if (partial) onWarning({ message: warning.message });
    else refuse({ ...warning, message: `${warning.message}; give --partial to accept this loss` });
  };
}

async function convert(
  { weights, name, inputs }: OpenWeights,
  output: string,
  options: WarningOptions & { filter: Filter },
): Promise<void> {
  protectInputs([output], inputs);
  let count = 0;
  await withOutputSink(output, async (sink) => {
    count = (await writeSafetensors(weights, sink, options)).written.length;
    if (count === 0) throw new Error(`${name}: there is no tensor to write`);
  });
  printNote(`wrote ${plural(count, "tensor")} of ${name} to ${output}`);
}

async function compare(before: OpenWeights, after: OpenWeights, filter: Filter, { json }: Flags): Promise<void> {
  const changes = compareWeights(before.weights, after.weights, { filter });
  const title = `${before.name} -> ${after.name}`;
  try {
    await withOutput((out) => (json ? printJsonChanges(out, changes) : printChanges(out, changes, title)));
  } catch (error) {
    if (!(error instanceof AggregateError)) throw error;
    for (const unreadable of error.errors) printTensorError(unreadable);
  }
}

export async function run(path: string, pattern: string | undefined, flags: Flags): Promise<void> {
  const matches = matcher(pattern);
  const filter: Filter = ({ key, name }) => matches(key) || matches(name);
  if (flags.output !== undefined) checkOutputName(flags.output);
  const options = { ...flags, filter, onWarning: lossHandler(flags) };
  const opened = await openWeights(path, options);
  const other = flags.diff === undefined ? undefined : await openWeights(flags.diff, options);
  const tensors = opened.weights.tensors.filter(filter);
  if (tensors.length === 0 && !other?.weights.tensors.some(filter)) {
    printNote(`${opened.name}: ${pattern === undefined ? "there are no tensors" : `no tensor matches ${pattern}`}`);
  }
  const shown = { ...opened, weights: withProgress(opened.weights, tensors.length) };
  if (other) return compare(shown, other, filter, flags);
  if (flags.output !== undefined) return convert(shown, flags.output, options);
  const listing = { ...shown, tensors, stats: flags.stats === true };
  await withOutput((out) => (flags.json ? printJsonListing(out, listing) : printListing(out, listing)));
}
