import type { DescMessage } from "@bufbuild/protobuf";
import type { Scalar } from "../src/message/codec.js";
import type { SourceFile } from "./source-file.js";

/** Floats have packed loops of their own. */
export function isFloat(scalar: Scalar | undefined): boolean {
  return scalar === "float" || scalar === "double";
}

/**
 * A message that is nothing but a list of ids or floats, as in an Example, holds data in bulk. Only
 * these get the faster loops, which would take other bundles over their budgets.
 */
export function holdsBulk(message: DescMessage, scalar: Scalar | undefined): boolean {
  return message.fields.length === 1 && (scalar === "int64" || scalar === "float");
}

export function zeroLiteral(out: SourceFile, scalar: Scalar): string {
  if (scalar === "bytes") return out.runtime("NO_BYTES");
  if (scalar === "string") return '""';
  if (scalar === "bool") return "false";
  return scalar.endsWith("64") ? "0n" : "0";
}

export function literal(value: string | number | bigint | boolean | Uint8Array): string {
  if (value instanceof Uint8Array) return `/*@__PURE__*/ new Uint8Array([${value.join(", ")}])`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") return JSON.stringify(value);
  return Object.is(value, -0) ? "-0" : String(value);
}

/** The numbers of a closed enum. */
export function closedLiteral(numbers: readonly number[]): string {
  return `[${numbers.join(", ")}]`;
}
