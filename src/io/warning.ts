import type { DecodeErrorCode } from "../wire/errors.js";

/** Something worth knowing, after which the work goes on. */
export interface Warning {
  /** Branch on this, never on the text. Later releases add codes. */
  readonly code:
    | "skipped-bytes"
    | "torn-tail"
    | "unreadable-file"
    | "unreadable-value"
    | "inexact-step"
    | "no-logs"
    | "file-shrank"
    | "file-replaced"
    | "dropped-points"
    | "full-buffer"
    | "unknown-fields"
    | "empty-file"
    | "doubtful-value"
    | "left-out";
  /** The whole warning, its location included. */
  readonly message: string;
  /** True if the result lacks data because of this. With no `onWarning`, such a warning is thrown as an error. */
  readonly isLoss?: boolean | undefined;
  readonly file?: string | undefined;
  /** Where the bytes in question start. */
  readonly offset?: number | undefined;
  /** For `skipped-bytes`, the offset after the last one. */
  readonly end?: number | undefined;
  /** For `skipped-bytes`, the code of the error that they would have raised without `recover`. */
  readonly reason?: DecodeErrorCode | undefined;
  /** For `skipped-bytes`, how many records they held. Undefined if damage to a header leaves that unknown. */
  readonly records?: number | undefined;
  /** For a loss, the error behind it, if there was one. */
  readonly cause?: unknown;
}

/** Options of whatever can warn. The library never prints. */
export interface WarningOptions {
  /** Hears each warning. Giving it also accepts the loss of data, which is otherwise an error: see `Warning.isLoss`. */
  onWarning?: ((warning: Warning) => void) | undefined;
}

/** A loss that nobody accepted. It has the `code`, `file` and `offset` of its warning. */
export class LossError extends Error {
  override readonly name = "LossError";

  constructor({ code, message, file, offset, cause }: Warning) {
    super(message, cause === undefined ? {} : { cause });
    Object.assign(this, { code, file, offset });
  }
}

function withFile(warning: Warning): Warning {
  const { file, message } = warning;
  return file === undefined || message.startsWith(`${file}: `)
    ? warning
    : { ...warning, message: `${file}: ${message}` };
}

/** Tells of something that leaves the result whole, or that the caller asked for, as with `recover`. */
export function warn(options: WarningOptions | undefined, warning: Warning): void {
  options?.onWarning?.(withFile(warning));
}

/** Tells of data that the result will lack, or throws if there is nobody to tell. `cause` is the error behind it. */
export function warnOfLoss(options: WarningOptions | undefined, warning: Warning, cause?: unknown): void {
  // A loss that was refused further in stays refused.
  if (cause instanceof LossError) throw cause;
  const loss = withFile({ ...warning, isLoss: true, ...(cause !== undefined && { cause }) });
  if (options?.onWarning) options.onWarning(loss);
  else throw new LossError({ ...loss, message: `${loss.message}; give onWarning to accept this loss` });
}
