import type { Kind } from "./kind.js";
import { checkpoint } from "./kinds/checkpoint.js";
import { checkpointState } from "./kinds/checkpoint-state.js";
import { debugInfo } from "./kinds/debug-info.js";
import { events } from "./kinds/events.js";
import { examples } from "./kinds/examples.js";
import { fingerprint } from "./kinds/fingerprint.js";
import { foreign } from "./kinds/foreign.js";
import { hlo } from "./kinds/hlo.js";
import { labelMap } from "./kinds/label-map.js";
import { messages } from "./kinds/messages.js";
import { model } from "./kinds/model.js";
import { opList } from "./kinds/op-list.js";
import { profile } from "./kinds/profile.js";
import { projector } from "./kinds/projector.js";
import { servingConfig } from "./kinds/serving-config.js";
import { tfdbg } from "./kinds/tfdbg.js";
import { warmup } from "./kinds/warmup.js";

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
export type FileKind = Listed["name"] | "empty" | "text" | "unknown";

/** What a file holds, by kind. Later releases add kinds. */
export type FileSummary = SummaryOf<Listed>;

export type AnyKind = Kind<FileKind, FileSummary>;

export const KINDS: readonly AnyKind[] = LIST;

export function kindNamed(name: FileKind): AnyKind | undefined {
  return KINDS.find((kind) => kind.name === name);
}
