import type { DecodeErrorCode } from "../wire/errors.js";

/** Something worth knowing that is no failure. */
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
  readonly file?: string | undefined;
  /** Where the bytes in question start. */
  readonly offset?: number | undefined;
  /** For `skipped-bytes`, the offset after the last one. */
  readonly end?: number | undefined;
  /** For `skipped-bytes`, the code of the error that they would have raised without `recover`. */
  readonly reason?: DecodeErrorCode | undefined;
  /** For `skipped-bytes`, how many records they held. Undefined if damage to a header leaves that unknown. */
  readonly records?: number | undefined;
}

/** Options of whatever can warn. The library never prints. */
export interface WarningOptions {
  onWarning?: ((warning: Warning) => void) | undefined;
}

export function warn(options: WarningOptions | undefined, warning: Warning): void {
  const { file, message } = warning;
  const hasFile = file === undefined || message.startsWith(`${file}: `);
  options?.onWarning?.(hasFile ? warning : { ...warning, message: `${file}: ${message}` });
}
