import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { XSpace } from "../../../gen/tsl/profiler/protobuf/xplane_decode.js";
import type { NamedSource } from "../../../io/source.js";
import { deflaterFor } from "../../../io/zlib/deflate.js";
import { compressionForName } from "../../../names/endings.js";
import { profileSessions } from "../../../names/profiles.js";
import { openDirectory } from "../../../node/paths/directory.js";
import { readProfile } from "../../../profile/read.js";
import { opText, type ProfileRow, summarizeProfile, sumTables } from "../../../profile/summary.js";
import { toTraceJson } from "../../../profile/trace.js";
import { escapeInLines } from "../../../text/escape.js";
import { heapBudget } from "../../heap.js";
import { openPath, pathOrStdin, STDIN } from "../../inputs.js";
import { type Output, withOutput } from "../../output.js";
import { protectInputs } from "../../overwrite.js";
import { onWarning, printNote, showProgress, UsageError } from "../../report.js";
import { type Cell, printTable } from "../../table.js";

interface Flags {
  by?: "op" | "event";
  top?: number;
  json?: boolean;
  output?: string;
}

/** The file itself, or each host of a folder's latest session. */
async function findProfiles(path: string): Promise<NamedSource[]> {
  if (path === STDIN || !(await stat(path)).isDirectory()) return [openPath(path)];
  const sessions = profileSessions(await openDirectory(path, { onWarning }));
  const hosts = sessions.at(-1)?.map(({ name }) => openPath(join(path, name)));
  if (!hosts) throw new Error(`${path}: there is no profile here: no file's name ends in .xplane.pb`);
  if (sessions.length > 1)
    printNote(`this is the latest of ${sessions.length} profiles, ${hosts[0].name}; give another's folder to see it`);
  return hosts;
}

function readHost(host: NamedSource): Promise<XSpace> {
  return readProfile(host, { onWarning, ...heapBudget() });
}

async function writeTrace(hosts: NamedSource[], output: string): Promise<void> {
  protectInputs([output], hosts);
  if (hosts.length > 1)
    throw new UsageError(
      `a trace shows one host, and there are ${hosts.length}; give one file, such as ${hosts[0].name}`,
    );
  const space = await readHost(hosts[0]);
  const print = async (out: Output): Promise<void> => {
    let count = 0;
    for (const piece of toTraceJson(space)) {
      if (++count % 10_000 === 0) showProgress(() => `${count} events written`);
      await out.write(escapeInLines(piece));
    }
  };
  await withOutput(print, output, deflaterFor(compressionForName(output)));
}

async function summarizeHosts(hosts: NamedSource[], by: Flags["by"]): Promise<ProfileRow[]> {
  if (hosts.length > 1) printNote(`the times are summed over ${hosts.length} hosts`);
  const tables: ProfileRow[][] = [];
  for (const host of hosts) {
    showProgress(() => `reading ${host.name}`);
    tables.push(summarizeProfile(await readHost(host), { by }));
  }
  return sumTables(tables);
}

function printRows(out: Output, rows: ProfileRow[], allSelfUs: number): Promise<void> {
  const cells = (row: ProfileRow): Cell[] => {
    const { plane, name, type, count, totalUs, selfUs } = row;
    const share = `${(allSelfUs > 0 ? (100 * selfUs) / allSelfUs : 0).toFixed(1)}%`;
    const label = type === undefined ? [name] : [type, opText(row)];
    return [selfUs.toFixed(3), share, totalUs.toFixed(3), count, plane, ...label];
  };
  const label = rows[0]?.type === undefined ? ["EVENT"] : ["TYPE", "OP"];
  return printTable(out, ["SELF µs", "SHARE", "TOTAL µs", "COUNT", "PLANE", ...label], rows.map(cells));
}

export async function run(path: string | undefined, { by, top, json, output }: Flags): Promise<void> {
  const hosts = await findProfiles(pathOrStdin(path));
  if (output !== undefined) return writeTrace(hosts, output);
  const rows = await summarizeHosts(hosts, by);
  if (rows.length === 0)
    printNote(by === "op" ? "the profile has no ops; try --by event" : "the profile has no events");
  const shown = rows.slice(0, top);
  const allSelfUs = rows.reduce((sum, { selfUs }) => sum + selfUs, 0);
  await withOutput(async (out) => {
    if (json)
      for (const row of shown) await out.writeJson({ ...row, type: row.type ?? null, module: row.module ?? null });
    else await printRows(out, shown, allSelfUs);
  });
}
