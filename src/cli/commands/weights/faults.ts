import { printError } from "../../report.js";

const reportedCauses = new Set<unknown>();

/** Reports a tensor that cannot be read. A fault that many share, such as a missing data file, is reported once. */
export function printTensorError(error: unknown): void {
  const cause = (error as Error).cause ?? error;
  if (!reportedCauses.has(cause)) printError(error);
  reportedCauses.add(cause);
}
