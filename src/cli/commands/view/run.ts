import { reasonOf } from "../../../node/system-error.js";
import { onWarning, printNote, UsageError } from "../../report.js";
import { startServer } from "./server.js";
import { SharedFiles } from "./shared-files.js";

export async function run(path: string | undefined, { port = 0 }: { port?: number }): Promise<void> {
  if (path === "-")
    throw new UsageError("the page reads a file more than once, so save standard input to a file first");
  if (path === "") throw new UsageError("a file's name is empty");
  const files = path === undefined ? undefined : await SharedFiles.at(path);
  await files?.list({ onWarning });
  const address = await startServer(files, port).catch((cause: NodeJS.ErrnoException) => {
    if (cause.syscall !== "listen") throw cause;
    throw new Error(`cannot listen on port ${port}: ${reasonOf(cause)}; leave out --port to use a free one`, { cause });
  });
  process.stdout.write(`${address}\n`);
  printNote("open that address in a browser, and press Ctrl-C here when you are done");
}
