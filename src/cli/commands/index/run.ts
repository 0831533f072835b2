import { deflaterFor } from "../../../io/zlib/deflate.js";
import { formatIndex, indexEntries } from "../../../tfrecord/record-index.js";
import { openPath, pathOrStdin } from "../../inputs.js";
import { type Output, STDOUT, withOutput } from "../../output.js";
import { protectInputs } from "../../overwrite.js";
import { showProgress } from "../../report.js";
import { namedCompression } from "../../several-outputs.js";

export function run(path: string | undefined, { output }: { output?: string }): Promise<void> {
  const file = openPath(pathOrStdin(path));
  protectInputs([output], [file]);
  const print = async (out: Output): Promise<void> => {
    for await (const entry of indexEntries(file)) {
      await out.write(formatIndex([entry]));
      showProgress(() => `${file.name}: ${(entry.offset / 1e6).toFixed(0)} MB`);
    }
  };
  return withOutput(print, output, deflaterFor(namedCompression(output ?? STDOUT)));
}
