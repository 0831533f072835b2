import { formatIndex, indexEntries } from "../../../tfrecord/record-index.js";
import { openPath, pathOrStdin } from "../../inputs.js";
import { withOutput } from "../../output.js";
import { protectInputs } from "../../overwrite.js";
import { showProgress } from "../../report.js";

export function run(path: string | undefined, { output }: { output?: string }): Promise<void> {
  const file = openPath(pathOrStdin(path));
  protectInputs([output], [file]);
  return withOutput(async (out) => {
    for await (const entry of indexEntries(file)) {
      await out.write(formatIndex([entry]));
      showProgress(() => `${file.name}: ${(entry.offset / 1e6).toFixed(0)} MB`);
    }
  }, output);
}
