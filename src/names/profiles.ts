// The profiler writes one file for each host, at LOGDIR/plugins/profile/SESSION/HOST.xplane.pb.
import { compareText } from "../text/compare.js";
import { baseName } from "./path.js";

export function isProfileName(name: string): boolean {
  // macOS keeps a file's attributes beside it, in ._NAME.
  return /\.xplane\.pb(\.gz)?$/i.test(name) && !baseName(name).startsWith("._");
}

/** The profiles among a folder's files: each session's hosts, with the latest session last. */
export function profileSessions<Named extends { readonly name: string }>(files: readonly Named[]): Named[][] {
  const sessions = new Map<string, Named[]>();
  const names = new Set(files.map(({ name }) => name));
  for (const file of files) {
    // A gzipped copy beside its original is no further host.
    const isCopy = /\.gz$/i.test(file.name) && names.has(file.name.slice(0, -".gz".length));
    if (isCopy || !isProfileName(file.name)) continue;
    const folder = file.name.slice(0, -baseName(file.name).length - 1);
    const hosts = sessions.get(folder) ?? [];
    hosts.push(file);
    sessions.set(folder, hosts);
  }
  // A session's folder is named by its date and time.
  return [...sessions].sort(([a], [b]) => compareText(baseName(a), baseName(b))).map(([, hosts]) => hosts);
}

/** What to call the trace of a profile: `HOST.trace.json`. */
export function traceNameFor(profileName: string): string {
  return `${baseName(profileName).replace(/(\.xplane)?\.pb(\.gz)?$/i, "")}.trace.json`;
}
