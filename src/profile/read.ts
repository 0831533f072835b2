import { decodeOneOf } from "../fit/fit.js";
import { XSpace } from "../gen/tsl/profiler/protobuf/xplane_mini.js";
import { describeForeign } from "../io/foreign.js";
import type { SourceOptions } from "../io/input.js";
import { type ByteSource, nameOf } from "../io/source.js";
import { type WarningOptions, warn } from "../io/warning.js";
import { parseWhole } from "../io/zlib/inflate.js";
import { looksLikeText } from "../text/decode.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { DecodeError, NO_OFFSET } from "../wire/errors.js";

/** Options for `readProfile`. */
export interface ReadProfileOptions extends SourceOptions, WarningOptions, DecodedSizeOptions {}

function isProfile({ planes, hostnames, errors }: XSpace): boolean {
  return planes.length + hostnames.length + errors.length > 0;
}

function whyNotProfile(bytes: Uint8Array): string {
  if (bytes.length === 0) return "the file is empty";
  if (looksLikeText(bytes)) return "the file is text, and a profile is a binary .xplane.pb";
  return `it is ${describeForeign(bytes) ?? "not an XSpace, or its start is damaged"}`;
}

function decodeProfile(bytes: Uint8Array, options: ReadProfileOptions | undefined): XSpace {
  const space = decodeOneOf([XSpace], isProfile, bytes, options);
  if (space) return space;
  throw new DecodeError("malformed", NO_OFFSET, `this is not a profile: ${whyNotProfile(bytes)}`);
}

/** Reads an `.xplane.pb` file, which may be gzipped. What the profiler itself complained of goes to `onWarning`. */
export async function readProfile(source: ByteSource, options?: ReadProfileOptions): Promise<XSpace> {
  const space = await parseWhole(source, options, (bytes) => decodeProfile(bytes, options));
  for (const complaint of space.errors.concat(space.warnings))
    warn(options, { code: "left-out", message: `the profiler reported: ${complaint}`, file: nameOf(source) });
  return space;
}
