import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that is removed when the test ends. */
export function tempDir() {
  const path = mkdtempSync(join(tmpdir(), "tfproto-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}
