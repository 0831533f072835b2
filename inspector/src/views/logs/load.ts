// Reads the logs: the curves first, and then everything else, in bounded memory.

import {
  type EventOptions,
  loadScalars,
  readSummaries,
  type ScalarCurve,
  type SummaryContent,
  type SummaryPoint,
} from "../../../../src/events/index.js";
import { DecodeError, type NamedSource, type Warning } from "../../../../src/index.js";
import type { OpenFile } from "../../files/open-file.js";
import type { Job } from "../../ui/job.js";
import type { Session } from "./hparams.js";
import type { Series } from "./series.js";

export interface Undrawn {
  readonly run: string;
  readonly what: string;
  count: number;
}

type SeriesKind = "histogram" | "image" | "text" | "audio";
export type Content<Kind extends SeriesKind = SeriesKind> = Extract<SummaryContent, { kind: Kind }>;
export type Contents = { [Kind in SeriesKind]: Series<Content<Kind>>[] } & { sessions: Session[]; others: Undrawn[] };

/** Past this much, a series keeps only its latest step, and the others are read again when they are shown. */
const KEPT_BYTES = 2 ** 27;
/** About what a bucket or a string takes, beside its content. */
const OBJECT_BYTES = 64;

/** The charts tell of replaced points themselves, and show every step exactly. */
const ANSWERED = ["dropped-points", "inexact-step"];

/** Both passes read on past damage. They word it alike, so that it is told once. */
function optionsFor(job: Job, signal: AbortSignal): EventOptions {
  const onWarning = (warning: Warning): void => {
    const { code, reason, message, offset } = warning;
    if (reason === "truncated") job.warn({ code: "torn-tail", message });
    else if (code === "unreadable-file" && offset !== undefined)
      job.warn({ code, message: `${message}. The rest of this file is left out.` });
    else if (!ANSWERED.includes(code)) job.warn(warning);
  };
  return { recover: true, signal, onWarning };
}

/** The run that `loadScalars` puts a file in. */
export function runOf({ name }: OpenFile, files: readonly OpenFile[]): string {
  const path = name.replaceAll("\\", "/");
  return files.length > 1 && path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : ".";
}

/** With `raw`, the curves also have the points that a restart replaced. */
export function loadCurves(job: Job, files: OpenFile[], raw = false): Promise<ScalarCurve[] | undefined> {
  return job.read("Loading scalars", files, (sources, signal) =>
    loadScalars(sources.length === 1 ? sources[0] : sources, { ...optionsFor(job, signal), raw }),
  );
}

function bytesIn(content: Content): number {
  const sum = (lists: { length: number }[]): number => lists.reduce((n, { length }) => n + length + OBJECT_BYTES, 0);
  if (content.kind === "histogram") return content.buckets.length * OBJECT_BYTES;
  if (content.kind === "audio") return sum(content.clips.map(({ data }) => data));
  return sum(content.kind === "image" ? content.images : content.values);
}

/** A file, and what its run's files have said of each tag's plugin. */
interface Log {
  readonly file: OpenFile;
  readonly plugins: Map<string, string>;
}

/** The value with this number in a file, counted from 0. */
function readAgain({ file, plugins }: Log, position: number, job: Job): Promise<Content | undefined> {
  return job.read("Reading this step", [file], async ([source], signal) => {
    let count = 0;
    for await (const point of readSummaries(source, { plugins, recover: true, signal }))
      if (count++ === position) return point as Content;
    throw new Error(`${file.name} no longer has this step. Open it again.`);
  });
}

class Gatherer {
  readonly contents: Contents = { histogram: [], image: [], text: [], audio: [], sessions: [], others: [] };
  readonly #series = new Map<string, Series<Content>>();
  readonly #others = new Map<string, Undrawn>();
  #bytes = 0;

  add(run: string, point: SummaryPoint, log: Log, position: number): void {
    if (point.kind === "scalar") return;
    const { raw: _, ...content } = point;
    const key = JSON.stringify([run, point.tag, point.kind]);
    if (content.kind === "hparams" && content.data.data.case === "sessionStartInfo")
      this.contents.sessions.push({ run, hparams: content.hparams });
    else if (content.kind === "hparams" || content.kind === "other") this.#count(key, run, point);
    else {
      const { steps } = this.#seriesFor(key, run, point.tag, content.kind);
      this.#bytes += bytesIn(content);
      if (this.#bytes > KEPT_BYTES && steps.length > 0) steps[steps.length - 1].content = undefined;
      steps.push({ step: point.step, content, read: readAgain.bind(null, log, position) });
    }
  }

  #seriesFor(key: string, run: string, tag: string, kind: SeriesKind): Series<Content> {
    const series = this.#series.get(key) ?? { run, tag, steps: [] };
    if (!this.#series.has(key)) (this.contents[kind] as Series<Content>[]).push(series);
    this.#series.set(key, series);
    return series;
  }

  #count(key: string, run: string, { tag, plugin }: SummaryPoint): void {
    const other = this.#others.get(key) ?? { run, what: plugin ? `${tag} (${plugin})` : tag, count: 0 };
    if (other.count++ === 0) this.contents.others.push(other);
    this.#others.set(key, other);
  }
}

/** Reads each file in turn. One that fails ends there. Loading the scalars has already told of any damage. */
export async function readEach(
  job: Job,
  label: string,
  files: OpenFile[],
  read: (source: NamedSource, file: OpenFile, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  await job.read(label, files, async (sources, signal) => {
    for (const [i, source] of sources.entries()) {
      try {
        await read(source, files[i], signal);
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof DecodeError)) job.fail(error);
      }
    }
  });
}

/** All but the scalars. If the reading is cancelled, it gives what it has by then. */
export async function loadContents(job: Job, files: OpenFile[]): Promise<Contents> {
  const gatherer = new Gatherer();
  const pluginsByRun = new Map<string, Log["plugins"]>();
  await readEach(job, "Looking for images, histograms and the rest", files, async (source, file, signal) => {
    const run = runOf(file, files);
    const plugins = pluginsByRun.get(run) ?? new Map();
    pluginsByRun.set(run, plugins);
    const log = { file, plugins };
    let position = 0;
    for await (const point of readSummaries(source, { ...optionsFor(job, signal), plugins }))
      gatherer.add(run, point, log, position++);
  });
  return gatherer.contents;
}
