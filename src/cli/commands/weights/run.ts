import { extname } from "node:path";
import { compareWeights } from "../../../checkpoint/compare.js";
import { writeSafetensors } from "../../../checkpoint/safetensors.js";
import type { CheckpointTensor, Weights } from "../../../checkpoint/weights.js";
import { matcher } from "../../inputs.js";
import { STDOUT, withOutput, withOutputSink } from "../../output.js";
import { protectInputs } from "../../overwrite.js";
import { onWarning, printNote, showProgress, UsageError } from "../../report.js";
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

async function convert({ weights, name, inputs }: OpenWeights, filter: Filter, output: string): Promise<void> {
  protectInputs([output], inputs);
  let count = 0;
  await withOutputSink(output, async (sink) => {
    count = (await writeSafetensors(weights, sink, { filter, onWarning })).written.length;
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
  const opened = await openWeights(path, flags);
  const other = flags.diff === undefined ? undefined : await openWeights(flags.diff, flags);
  const tensors = opened.weights.tensors.filter(filter);
  if (tensors.length === 0 && !other?.weights.tensors.some(filter)) {
    printNote(`${opened.name}: ${pattern === undefined ? "there are no tensors" : `no tensor matches ${pattern}`}`);
  }
  const shown = { ...opened, weights: withProgress(opened.weights, tensors.length) };
  if (other) return compare(shown, other, filter, flags);
  if (flags.output !== undefined) return convert(shown, filter, flags.output);
  const listing = { ...shown, tensors, stats: flags.stats === true };
  await withOutput((out) => (flags.json ? printJsonListing(out, listing) : printListing(out, listing)));
}
