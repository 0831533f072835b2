#!/usr/bin/env node
// Exit codes: 0 for an answer, 1 for bad data, 2 for bad usage.
import { CommanderError } from "commander";
import { program } from "./program.js";
import { clearProgress, printError, UsageError } from "./report.js";

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") printError(error);
  process.exit();
});
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
  clearProgress();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else printError(error, error instanceof UsageError ? 2 : 1);
}
