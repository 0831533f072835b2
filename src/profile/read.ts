// The profiler writes one XSpace for each host, at LOGDIR/plugins/profile/SESSION/HOST.xplane.pb.
import { XSpace } from "../gen/tsl/profiler/protobuf/xplane_decode.js";
import { baseName, compareText } from "../io/files.js";
import { parseWhole } from "../io/inflate.js";
import type { SourceOptions } from "../io/input.js";
import { type ByteSource, type NamedSource, nameOf } from "../io/source.js";
import { type WarningOptions, warn } from "../io/warning.js";
import { DecodeError, NO_OFFSET } from "../wire/errors.js";

/** Options for `readProfile`. */
export interface ReadProfileOptions extends SourceOptions, WarningOptions {}

/** The fields of XSpace are numbered 1 to 4, and those of XPlane 1 to 6. */
const LAST_SPACE_FIELD = 4;
const LAST_PLANE_FIELD = 6;

/** Other messages decode as an XSpace too, but leave fields of the wrong wire type among the unknown ones. */
function fits(space: XSpace): boolean {
  if (space.$unknown?.some(({ no }) => no <= LAST_SPACE_FIELD)) return false;
  if (space.planes.some((plane) => plane.$unknown?.some(({ no }) => no <= LAST_PLANE_FIELD))) return false;
  return space.planes.length + space.hostnames.length + space.errors.length > 0;
}

function decodeProfile(bytes: Uint8Array): XSpace {
  if (bytes.length === 0) throw new DecodeError("malformed", NO_OFFSET, "this is not a profile: the file is empty");
  let space: XSpace;
  try {
    space = XSpace.fromBinary(bytes);
  } catch (cause) {
    if (!(cause instanceof DecodeError) || cause.code === "too-large") throw cause;
    const { code, offset, detail, path } = cause;
    throw new DecodeError(code, offset, `this is not a profile, or it is cut or damaged: ${detail}`, { path, cause });
  }
  if (fits(space)) return space;
  throw new DecodeError("malformed", NO_OFFSET, "this is not a profile: it is protobuf, but not an XSpace");
}

/** Reads an `.xplane.pb` file, which may be gzipped. What the profiler itself complained of goes to `onWarning`. */
export async function readProfile(source: ByteSource, options?: ReadProfileOptions): Promise<XSpace> {
  const space = await parseWhole(source, options, decodeProfile);
  for (const complaint of space.errors.concat(space.warnings))
    warn(options, { code: "left-out", message: `the profiler reported: ${complaint}`, file: nameOf(source) });
  return space;
}

/** The profiles among a folder's files: each session's hosts, with the latest session last. */
export function profileSessions(files: readonly NamedSource[]): NamedSource[][] {
  const sessions = new Map<string, NamedSource[]>();
  for (const file of files) {
    const name = baseName(file.name);
    if (name.startsWith("._") || !/\.xplane\.pb(\.gz)?$/i.test(name)) continue;
    const folder = file.name.slice(0, -name.length - 1);
    const hosts = sessions.get(folder) ?? [];
    hosts.push(file);
    sessions.set(folder, hosts);
  }
  // A session's folder is named by its date and time.
  return [...sessions].sort(([a], [b]) => compareText(baseName(a), baseName(b))).map(([, hosts]) => hosts);
}
