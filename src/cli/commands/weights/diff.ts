import { largerMove, type WeightChange } from "../../../checkpoint/compare.js";
import type { CheckpointTensor } from "../../../checkpoint/weights.js";
import { dtypeName } from "../../../tensor/dtypes.js";
import { countOf } from "../../../tensor/stored.js";
import type { Output } from "../../output.js";
import { type Cell, plural, printLine, printTable } from "../../table.js";
import { rounded, typeText } from "./cells.js";

/** The tensor as it was, or as it was added. */
function subjectOf({ before, after }: WeightChange): CheckpointTensor {
  return (before ?? after) as CheckpointTensor;
}

function typeJson(tensor: CheckpointTensor | undefined): object | null {
  return tensor ? { dtype: dtypeName(tensor.dtype), shape: tensor.shape } : null;
}

export async function printJsonChanges(out: Output, changes: AsyncIterable<WeightChange>): Promise<void> {
  for await (const item of changes) {
    const { key, change, maxDifference = null, differing = null, nonFinite = null } = item;
    const sides = { before: typeJson(item.before), after: typeJson(item.after) };
    const afterKey = item.after?.key === key ? undefined : item.after?.key;
    await out.writeJson({
      key,
      afterKey,
      change,
      name: subjectOf(item).name,
      maxDifference,
      differing,
      nonFinite,
      ...sides,
    });
  }
}

function detailOf(item: WeightChange): string {
  const { change, before, after, differing, nonFinite, maxDifference } = item;
  if (change !== "values") return [before, after].flatMap((side) => (side ? [typeText(side)] : [])).join(" -> ");
  if (differing === undefined) return "the stored bytes differ";
  const facts = [`${differing} of ${countOf(subjectOf(item).shape)}`];
  if (maxDifference !== undefined && differing !== nonFinite) facts.push(`by at most ${rounded(maxDifference)}`);
  if (nonFinite) facts.push(`${nonFinite} with NaN or infinity`);
  return facts.join(", ");
}

export async function printChanges(out: Output, changes: AsyncIterable<WeightChange>, title: string): Promise<void> {
  let count = 0;
  let largest: WeightChange | undefined;
  async function* rows(): AsyncGenerator<Cell[]> {
    for await (const item of changes) {
      count++;
      largest = largerMove(largest, item);
      yield [subjectOf(item).name, item.change, detailOf(item)];
    }
  }
  await printTable(out, ["NAME", "CHANGE", "DETAIL"], rows());
  await printLine(out, `${title}: ${plural(count, "tensor")} changed`);
  if (!largest) return;
  await printLine(out, `The largest difference is ${rounded(largest.maxDifference)}, in ${subjectOf(largest).name}.`);
}
