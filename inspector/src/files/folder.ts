import { Watched } from "../shell/watched.js";
import type { OpenFile } from "./open-file.js";

/** The files that were opened together. In a live folder they change, and one that has not changed stays the same object. */
export class Folder extends Watched {
  constructor(
    public files: readonly OpenFile[],
    readonly isLive = false,
  ) {
    super();
  }
}
