import { formatIndex, indexEntries } from "../../tfrecord/record-index.js";
import { openPath } from "../inputs.js";
import { withOutput } from "../output.js";

export function run(path: string, { output }: { output?: string }): Promise<void> {
  return withOutput(async (out) => {
    for await (const entry of indexEntries(openPath(path))) await out.write(formatIndex([entry]));
  }, output);
}
