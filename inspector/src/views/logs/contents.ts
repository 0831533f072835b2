// What one event file holds, gathered as it is read.
import { addPoint, emptyCurve, type ScalarCurve } from "../../../../src/events/curves.js";
import type { View } from "../../../../src/events/read.js";
import { contentOf, type SummaryContent } from "../../../../src/events/summaries.js";
import type { TrialLog, TrialStart } from "../../../../src/events/trials.js";
import type { Job } from "../../ui/job.js";

export type SeriesKind = "histogram" | "image" | "text" | "audio";
export type Content<Kind extends SeriesKind = SeriesKind> = Extract<SummaryContent, { kind: Kind }>;

export interface Step {
  readonly step: bigint;
  /** Absent if it was not kept in memory. */
  content: Content | undefined;
  /** Reads the content from its file again. */
  read(job: Job): Promise<Content | undefined>;
}

/** A logged value, or else an event that is no summary, with its name as the tag. */
export interface Entry {
  readonly tag: string;
  readonly step: bigint;
  readonly wallTime: number;
  readonly plugin?: string;
  readonly description?: string;
  readonly content?: SummaryContent;
}

const EVENT_NAMES: Partial<Record<string, string>> = {
  graphDef: "Graph",
  metaGraphDef: "Meta graph",
  logMessage: "Log message",
  sessionLog: "Start, stop or checkpoint mark",
  taggedRunMetadata: "Statistics of one step",
};

export const entryView: View<Entry> = {
  read: ({ step, wallTime }, value, plugin, options) => ({
    tag: value.tag,
    step,
    wallTime,
    plugin,
    description: value.metadata?.summaryDescription,
    content: contentOf(value, plugin, options),
  }),
  unreadable: ({ step, wallTime }, { tag }, plugin) => ({ tag, step, wallTime, plugin }),
  other({ step, wallTime, what }) {
    const tag = EVENT_NAMES[what.case ?? ""];
    return tag === undefined ? undefined : { tag, step, wallTime };
  },
};

/** Past this much in all files, a series keeps only its latest step, and the others are read again when shown. */
const KEPT_BYTES = 2 ** 27;
/** About what a bucket or a string takes, beside its content. */
const OBJECT_BYTES = 64;

function bytesIn(content: Content): number {
  const sum = (lists: { length: number }[]): number => lists.reduce((n, { length }) => n + length + OBJECT_BYTES, 0);
  if (content.kind === "histogram") return content.buckets.length * OBJECT_BYTES;
  if (content.kind === "audio") return sum(content.clips.map(({ data }) => data));
  return sum(content.kind === "image" ? content.images : content.values);
}

/** The value under a key, which is made if there is none yet. */
export function entryIn<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const found = map.get(key);
  if (found !== undefined) return found;
  const made = make();
  map.set(key, made);
  return made;
}

export class Contents implements TrialLog {
  readonly curves = new Map<string, ScalarCurve>();
  readonly series = new Map<SeriesKind, Map<string, Step[]>>();
  readonly starts: TrialStart[] = [];
  readonly descriptions = new Map<string, string>();
  /** How many there are of each thing that no tab draws. */
  readonly undrawn = new Map<string, number>();
  #count = 0;

  /** All the files share `memory`. `readAgain` is given the number of an entry, counted from 0. */
  constructor(
    readonly run: string,
    private readonly memory: { bytes: number },
    private readonly readAgain: (position: number, job: Job) => Promise<Content | undefined>,
  ) {}

  add({ tag, step, wallTime, plugin, description, content }: Entry): void {
    const position = this.#count++;
    if (description) this.descriptions.set(tag, description);
    if (content?.kind === "scalar") {
      const curve = entryIn(this.curves, tag, () => emptyCurve(this.run, tag));
      addPoint(curve, { step, wallTime, value: content.value });
    } else if (content?.kind === "hparams" && content.data.data.case === "sessionStartInfo") {
      this.starts.push({ hparams: content.hparams, wallTime });
    } else if (!content || content.kind === "hparams" || content.kind === "other") {
      const what = plugin ? `${tag} (${plugin})` : tag;
      this.undrawn.set(what, (this.undrawn.get(what) ?? 0) + 1);
    } else this.#addStep(tag, { step, content, read: this.readAgain.bind(null, position) }, content);
  }

  #addStep(tag: string, step: Step, content: Content): void {
    const tags = entryIn(this.series, content.kind, () => new Map<string, Step[]>());
    const steps = entryIn(tags, tag, (): Step[] => []);
    this.memory.bytes += bytesIn(content);
    if (this.memory.bytes > KEPT_BYTES && steps.length > 0) steps[steps.length - 1].content = undefined;
    steps.push(step);
  }
}
