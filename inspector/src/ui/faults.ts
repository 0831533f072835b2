// Words a fault for someone who is not programming. A fault is known by its code, never by its text.
import type { DecodeErrorCode } from "../../../src/index.js";
import { isLogName } from "../../../src/names/logs.js";

/** An error, a warning of the library's, or an `Inspection`'s problem. */
export interface Fault {
  readonly message: string;
  readonly code?: unknown;
  /** For bytes that were skipped, the code of what was wrong with them. */
  readonly reason?: unknown;
  readonly name?: string;
}

const DAMAGE: Record<DecodeErrorCode, string> = {
  truncated: "Cut short",
  "bad-checksum": "Wrong checksum",
  malformed: "Not readable",
  "too-large": "Too large for this page",
  "too-deep": "Nested too deeply",
};

const NAMES = new Map<unknown, string>(
  Object.entries({ ...DAMAGE, "torn-tail": "Cut short, or still being written", "skipped-bytes": "Damaged" }),
);

const DISK_FAULTS = new Map<unknown, string>([
  ["NotReadableError", "has changed on disk since it was opened, or may not be read. Open it again."],
  ["NotFoundError", "has been moved or deleted since it was opened."],
]);

const FOLLOW_ADVICE = " To follow logs while they are written, run: npx tfproto view FOLDER";

/** The library names the option that lifts a limit, and the page has no such options. */
const LIMIT_OPTION = /\b(?:max[A-Z][a-z]+Bytes|the recursionLimit)\b/g;

const MISSING_PART = "missing-part";

// A view loads when it is first used. Each browser has its own words for a failure to load one, and no code.
window.addEventListener("vite:preloadError", ({ payload }) => Object.assign(payload, { code: MISSING_PART }));

/** The error to throw when a file's bytes cannot be had. */
export function unreadable(name: string, cause: Fault): Error {
  const fault = DISK_FAULTS.get(cause.name) ?? `could not be read: ${cause.message}`;
  const advice = cause.name === "NotReadableError" && isLogName(name) ? FOLLOW_ADVICE : "";
  return new Error(`${name} ${fault}${advice}`, { cause });
}

/** Whether an error from `unreadable` says that the file has changed or gone. */
export function hasChangedOnDisk(error: unknown): boolean {
  return DISK_FAULTS.has((error as { cause?: Fault }).cause?.name);
}

/** What kind of fault it is, in a few words, if it has a code that says. */
export function faultName({ code, reason }: Fault): string | undefined {
  return NAMES.get(reason) ?? NAMES.get(code);
}

export function faultText(thrown: unknown): string {
  const fault: Fault = thrown instanceof Object && "message" in thrown ? (thrown as Fault) : { message: `${thrown}` };
  if (fault.code === MISSING_PART)
    return "A part of this page could not be loaded. If its server has stopped, start it again. Then reload the page.";
  if (DISK_FAULTS.has(fault.name)) return unreadable("The file", fault).message;
  const name = faultName(fault);
  return `${name ? `${name}: ` : ""}${fault.message.replace(LIMIT_OPTION, "the limit")}`;
}
