// A glob is matched one part of the path at a time, so that a part that exists as written is taken as written.
import { lstatSync, statSync } from "node:fs";
import { braceExpand, Minimatch } from "minimatch";
import { baseName, isHidden } from "../../names/path.js";
import { compareText } from "../../text/compare.js";
import { childPath, type ListOptions, listFolder, tidyPath, walk, warnUnlisted } from "./listing.js";

/** Only `*`, `?`, `[…]` and a backslash are special within a part. Braces are expanded before. */
const PLAIN = { noext: true, nonegate: true, nocomment: true, nobrace: true };

export interface Match {
  readonly path: string;
  readonly isFolder: boolean;
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    // A pattern may be too long for a name. If the fault is the folder's, listing it says so.
    return false;
  }
}

/** What one part of a pattern stands for in `folder`. */
async function matchPart(folder: string, part: string, options: ListOptions | undefined): Promise<Match[]> {
  const path = childPath(folder, part);
  if (exists(path)) return [{ path, isFolder: statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false }];
  const here = { name: folder, path: folder };
  if (part === "**")
    return [{ path: folder, isFolder: true }, ...(await walk(here, (name) => !isHidden(name), options))];
  const pattern = new Minimatch(part, PLAIN);
  return listFolder(here, (name) => pattern.match(name), options);
}

/** Calls `onMatch` for all that `pattern` stands for in `folder`. */
async function matchBelow(
  folder: string,
  pattern: string,
  onMatch: (match: Match) => void,
  options: ListOptions | undefined,
): Promise<void> {
  if (folder === "" && pattern.startsWith("/")) return matchBelow("/", pattern.replace(/^\/+/, ""), onMatch, options);
  const [part, ...laterParts] = pattern.split(/\/+/);
  const choices = part.includes("{") && !exists(childPath(folder, part)) ? braceExpand(pattern) : [];
  if (choices.length > 1) {
    for (const choice of choices) await matchBelow(folder, choice, onMatch, options);
    return;
  }
  const matches = await matchPart(folder, part, options).catch((error) => warnUnlisted(error, folder || ".", options));
  for (const match of matches ?? []) {
    if (laterParts.length === 0) onMatch(match);
    else if (match.isFolder) await matchBelow(match.path, laterParts.join("/"), onMatch, options);
  }
}

/** The files and folders that a glob matches, in name order. As in a shell, a wildcard skips hidden names. */
export async function glob(pattern: string, options: ListOptions | undefined): Promise<Match[]> {
  const matches = new Map<string, Match>();
  await matchBelow("", tidyPath(pattern), (match) => matches.set(match.path, match), options);
  return [...matches.values()].sort((a, b) => compareText(a.path, b.path));
}

/** Tells whether a glob would match a file, given that it matches another in the same folder. */
export function nameMatcher(pattern: string): (path: string) => boolean {
  const lastParts = [...new Set(braceExpand(pattern).map(baseName))].map((part) => new Minimatch(part, PLAIN));
  return (path) => lastParts.some((part) => part.match(baseName(path)));
}
