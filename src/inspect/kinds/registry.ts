import { checkpoint } from "./checkpoint.js";
import { checkpointState } from "./checkpoint-state.js";
import type { Kind } from "./contract.js";
import { debugInfo } from "./debug-info.js";
import { events } from "./events.js";
import { examples } from "./examples.js";
import { fingerprint } from "./fingerprint.js";
import { foreign } from "./foreign.js";
import { hlo } from "./hlo.js";
import { kerasMetadata } from "./keras-metadata.js";
import { labelMap } from "./label-map.js";
import { messages } from "./messages.js";
import { model } from "./model.js";
import { opList } from "./op-list.js";
import { profile } from "./profile.js";
import { projector } from "./projector.js";
import { servingConfig } from "./serving-config.js";
import { tfdbg } from "./tfdbg.js";
import { warmup } from "./warmup.js";

/** Every kind of file that `inspect` knows. Candidates are listed in this order. */
const LIST = [
  model,
  hlo,
  events,
  tfdbg,
  examples,
  profile,
  checkpoint,
  checkpointState,
  fingerprint,
  kerasMetadata,
  debugInfo,
  opList,
  projector,
  labelMap,
  warmup,
  servingConfig,
  messages,
  foreign,
] as const;

type Listed = (typeof LIST)[number];
type SummaryOf<Each> = Each extends Kind<string, infer Summary> ? Summary : never;

/**
 * The kind of a file. `messages` are of a known type that makes no kind of its own, and a `foreign` file is of a known
 * format that is not protobuf. Of a `text` or an `unknown` file, no more could be told. Later releases add kinds.
 */
export type FileKind = Listed["name"] | "checkpoint-data" | "empty" | "text" | "unknown";

/** What a file holds, by kind. Later releases add kinds. */
export type FileSummary = SummaryOf<Listed>;

export type AnyKind = Kind<FileKind, FileSummary>;

export const KINDS: readonly AnyKind[] = LIST;

export function kindNamed(name: FileKind): AnyKind | undefined {
  return KINDS.find((kind) => kind.name === name);
}
