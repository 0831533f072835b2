/** Why bytes were refused. Branch on this, never on the text of the error. */
export type DecodeErrorCode = "truncated" | "malformed" | "too-large" | "too-deep" | "bad-checksum";

/** Where a fault lies, beyond its byte offset. */
export interface ErrorLocation {
  /** The frame or record, counted from 0. */
  readonly index?: number | undefined;
  /** The name of the input. */
  readonly file?: string | undefined;
  /** The field, such as `tensorflow.FunctionDef.node_def[3].attr`. */
  readonly path?: string | undefined;
}

/** The offset of a fault that has no place in the bytes. */
export const NO_OFFSET = -1;

/** Bytes that cannot be read: what is wrong with them, and where. */
export class DecodeError extends Error implements ErrorLocation {
  override readonly name = "DecodeError";
  /** The kind of fault. */
  declare readonly code: DecodeErrorCode;
  /** Counted from the start of the input, not of the chunk. It is -1 for a fault in a message that was already decoded. */
  declare readonly offset: number;
  /** What is wrong, without the location. */
  declare readonly detail: string;
  declare readonly index: number | undefined;
  declare readonly file: string | undefined;
  declare readonly path: string | undefined;

  constructor(code: DecodeErrorCode, offset: number, detail: string, facts: ErrorLocation & { cause?: unknown } = {}) {
    const { index, file, path } = facts;
    super(
      (file ? `${file}: ` : "") +
        detail +
        (offset >= 0 ? `, at byte ${offset}` : "") +
        (index === undefined ? "" : ` (record ${index})`) +
        (path ? ` in ${path}` : ""),
      facts,
    );
    Object.assign(this, { code, offset, detail, index, file, path });
  }
}

/** Why a message was not written. Branch on this, never on the text of the error. More codes may be added. */
export type EncodeErrorCode = "invalid-value" | "too-large" | "too-deep" | "buffer-too-small";

/** A message that cannot be written: a field cannot hold its value, or the buffer is too small. */
export class EncodeError extends Error {
  override readonly name = "EncodeError";
  /** The kind of fault. */
  declare readonly code: EncodeErrorCode;
  /** The field whose value was refused. */
  declare readonly path: string | undefined;
  /** The bytes needed, when the buffer is too small. */
  declare readonly required: number | undefined;
  /** The bytes available, when the buffer is too small. */
  declare readonly remaining: number | undefined;

  constructor(
    message: string,
    facts: { code?: EncodeErrorCode; path?: string; required?: number; remaining?: number; cause?: unknown } = {},
  ) {
    super(message, facts);
    const { code = "invalid-value", path, required, remaining } = facts;
    Object.assign(this, { code, path, required, remaining });
  }
}

/** Adds to the location of a `DecodeError`, and keeps its `cause`. Other errors pass through. */
export function locate(error: unknown, where: ErrorLocation): unknown {
  if (!(error instanceof DecodeError)) return error;
  // A cause is not enumerable, so spreading the error leaves it out.
  const cause = "cause" in error && { cause: error.cause };
  return new DecodeError(error.code, error.offset, error.detail, { ...error, ...cause, ...where });
}

/** Names a refused value, briefly, for an error message. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === "object")
    return (value as { $typeName?: string }).$typeName ?? value.constructor?.name ?? "Object";
  const text = String(value);
  return `the ${typeof value} ${text.length > 40 ? `${text.slice(0, 40)}…` : text}`;
}

/** Throws for an argument, or a field's value, that is not what it must be. */
export function refuse(expected: string, value: unknown): never {
  throw new TypeError(`expected ${expected}, got ${describe(value)}`);
}
