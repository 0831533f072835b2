// `--where`: keeps the Examples that meet some conditions.
import { ConditionError, parseConditions } from "../../../example/conditions.js";
import { ExampleFilter } from "../../../example/filter.js";
import { UsageError } from "../../report.js";
import { didYouMean } from "../../suggest.js";

/** Runs `use` with the filter of these conditions. One that is unreadable, or does not suit the data, is bad usage. */
export async function withFilter(
  where: readonly string[],
  use: (filter: ExampleFilter) => Promise<void>,
): Promise<void> {
  try {
    await use(new ExampleFilter(where.flatMap(parseConditions)));
  } catch (cause) {
    if (!(cause instanceof ConditionError)) throw cause;
    const { message, unknown } = cause;
    throw new UsageError(`--where: ${message}${unknown ? didYouMean(unknown.feature, unknown.known) : ""}`, { cause });
  }
}
