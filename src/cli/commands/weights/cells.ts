// Tensors and their figures as the cells of a table.
import type { CheckpointTensor } from "../../../checkpoint/weights.js";
import { dtypeName } from "../../../tensor/dtypes.js";
import { shapeText } from "../../../text/shape.js";
import type { Cell } from "../../table.js";

const SHOWN_DIGITS = 6;

export function typeText(tensor: CheckpointTensor): string {
  return `${dtypeName(tensor.dtype)} ${shapeText(tensor.shape)}`;
}

/** Six digits, which is as many as a column can take. Whole numbers are exact. */
export function rounded(value: number | bigint | undefined): Cell {
  if (typeof value !== "number" || Number.isSafeInteger(value)) return value;
  const near = Number(value.toPrecision(SHOWN_DIGITS));
  // Padded with zeros, a large number would pass for an exact one.
  return Math.abs(near) >= 10 ** SHOWN_DIGITS ? near.toExponential() : near;
}
