import type { Inspection } from "../../../src/inspect/index.js";
import type { OpenFile } from "./open-file.js";

/** A file that was picked, what it was found to be, and all the files that were opened with it. */
export interface Picked {
  readonly file: OpenFile;
  readonly found: Inspection;
  readonly folder: readonly OpenFile[];
}
