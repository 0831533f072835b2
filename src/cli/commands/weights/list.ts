import { countWeights, WHAT_IS_COUNTED } from "../../../checkpoint/counts.js";
import { measureTensor } from "../../../checkpoint/statistics.js";
import type { CheckpointTensor, Weights } from "../../../checkpoint/weights.js";
import { dtypeName } from "../../../tensor/dtypes.js";
import type { TensorStatistics } from "../../../tensor/statistics.js";
import { countOf } from "../../../tensor/stored.js";
import { shapeText } from "../../../text/shape.js";
import type { Output } from "../../output.js";
import { messageOf } from "../../report.js";
import { type Cell, plural, printLine, printTable } from "../../table.js";
import { rounded } from "./cells.js";
import { printTensorError } from "./faults.js";

export interface Listing {
  readonly weights: Weights;
  readonly name: string;
  readonly tensors: CheckpointTensor[];
  readonly stats: boolean;
}

/** It is empty for a tensor that holds no numbers. */
type Measures = Partial<TensorStatistics> & { error?: string };

/** A damaged tensor is reported, and stops no other. */
async function measure(weights: Weights, tensor: CheckpointTensor): Promise<Measures> {
  try {
    return (await measureTensor(weights, tensor)) ?? {};
  } catch (error) {
    printTensorError(error);
    return { error: messageOf(error) };
  }
}

export async function printJsonListing(out: Output, { weights, tensors, stats }: Listing): Promise<void> {
  for (const tensor of tensors) {
    const { key, name, dtype, shape } = tensor;
    const listed = { key, name, dtype: dtypeName(dtype), shape, count: countOf(shape) };
    if (stats) {
      const { min = null, max = null, mean = null, nan = null, inf = null, error } = await measure(weights, tensor);
      await out.writeJson({ ...listed, min, max, mean, nan, inf, error });
    } else await out.writeJson(listed);
  }
}

export async function printListing(out: Output, { weights, name, tensors, stats }: Listing): Promise<void> {
  const showsKeys = tensors.some((tensor) => tensor.name !== tensor.key);
  const header = ["NAME", "DTYPE", "SHAPE", "COUNT"];
  if (stats) header.push("MIN", "MAX", "MEAN", "NAN", "INF");
  if (showsKeys) header.push("KEY");
  let diverged = 0;
  async function* rows(): AsyncGenerator<Cell[]> {
    for (const tensor of tensors) {
      const cells: Cell[] = [tensor.name, dtypeName(tensor.dtype), shapeText(tensor.shape), countOf(tensor.shape)];
      if (stats) {
        const { min, max, mean, nan, inf, error } = await measure(weights, tensor);
        cells.push(error ? "unreadable" : rounded(min), rounded(max), rounded(mean), nan, inf);
        if (nan || inf) diverged++;
      }
      yield showsKeys ? [...cells, tensor.key] : cells;
    }
  }
  await printTable(out, header, rows());
  const counts = countWeights(tensors);
  const totals = [plural(counts.tensors, "tensor"), plural(counts.values, "value"), plural(counts.bytes, "byte")];
  await printLine(out, `${name}: ${totals.join(", ")}`);
  if ("prefix" in weights) await printLine(out, `The count covers ${WHAT_IS_COUNTED}.`);
  if (stats)
    await printLine(out, "MIN, MAX and MEAN are of the finite values, to six digits; --json has all the digits.");
  if (diverged > 0) await printLine(out, `Found NaN or infinity in ${plural(diverged, "tensor")}.`);
}
