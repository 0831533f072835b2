import { summarizeExamples } from "../../../example/statistics/summarize.js";
import { mixedKindsText } from "../../../example/statistics/wording.js";
import { toBase64 } from "../../../text/bytes.js";
import { openInputs } from "../../inputs.js";
import { withOutput } from "../../output.js";
import { onWarning, showProgress } from "../../report.js";
import { plural, printLine } from "../../table.js";
import { printFeatureTable } from "./feature-table.js";

/** JSON has `null` for what is absent, and bytes as a plain row has them. */
function forJson(value: unknown): unknown {
  if (value instanceof Uint8Array) return { b64: toBase64(value) };
  if (Array.isArray(value)) return value.map(forJson);
  if (typeof value !== "object" || value === null) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, forJson(member)]));
}

export async function run(patterns: string[], { json, partial }: { json?: boolean; partial?: boolean }): Promise<void> {
  const files = await openInputs(patterns, partial);
  const { records, features, leftOut } = await summarizeExamples(files, {
    onWarning,
    onProgress: ({ file, records, bytes }) =>
      showProgress(() => `${plural(records, "record")}, ${(bytes / 1e6).toFixed(0)} MB; reading ${file}`),
  });
  await withOutput(async (out) => {
    if (json) {
      await out.writeJson({ records, files: files.length, leftOut });
      for (const feature of features) await out.writeJson(forJson(feature) as object);
    } else {
      await printLine(out, `${plural(records, "record")} in ${plural(files.length, "file")}`);
      await printFeatureTable(out, features);
    }
  });
  for (const feature of features) if (feature.kind === "mixed") onWarning({ message: mixedKindsText(feature) });
}
