// Lists of what ran. A dump can be larger than memory, so each page and each filter reads it again.
import { DecodeError, type NamedSource } from "../../../../src/index.js";
import { dtypeAndExtent } from "../../../../src/tfdbg/health.js";
import {
  type DumpOptions,
  type EagerOutput,
  readEagerOutputs,
  readTraces,
  type TensorFacts,
  type Trace,
} from "../../../../src/tfdbg/index.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import { cutText } from "../../ui/cut.js";
import { type Child, counted, el, muted } from "../../ui/dom.js";
import { filterBox, matcher } from "../../ui/filter.js";
import { inTurn, type Job } from "../../ui/job.js";
import { Pager, skipping } from "../../ui/pager.js";
import { narrow, sourceCell } from "../../ui/source-cell.js";
import { table } from "../../ui/table.js";

export type Output = Trace | EagerOutput;

/** The files of one run, and the job that tells of their faults, once for all who read them. */
export interface Dump {
  readonly job: Job;
  readonly files: OpenFile[];
  readonly options: DumpOptions;
}

/** An output, and its place in the whole list. */
type Row = [index: number, output: Output];

interface OutputKind {
  readonly noun: string;
  readonly header: string[];
  read(sources: NamedSource[], options: DumpOptions): AsyncIterable<Output>;
}

const SHARED_COLUMNS = ["#", "Output", "Source", "Health", "Tensor"];
export const TRACES: OutputKind = {
  noun: "traces",
  header: [...SHARED_COLUMNS, "Op", "Graph", "Device"],
  read: readTraces,
};
export const EAGER_OUTPUTS: OutputKind = { noun: "eager ops", header: SHARED_COLUMNS, read: readEagerOutputs };

export function outputName({ opName, opType, outputSlot, nonFinite }: Output): string {
  if (outputSlot >= 0) return `${opName ?? opType}:${outputSlot}`;
  // An op with nothing recorded may have no outputs at all.
  return nonFinite === null ? `${opType}` : `${opType} (output unknown)`;
}

function healthText({ nonFinite, nan, negativeInfinity, positiveInfinity }: TensorFacts): string {
  if (!nonFinite) return nonFinite === null ? "not recorded" : "finite";
  const counts = Object.entries({ NaN: nan, "−∞": negativeInfinity, "+∞": positiveInfinity });
  return (
    counts.flatMap(([name, count]) => (count ? `${count.toLocaleString("en")} × ${name}` : [])).join(", ") || "NaN or ∞"
  );
}

export function health(facts: TensorFacts): HTMLElement {
  return facts.nonFinite ? el("strong", { className: "bad" }, healthText(facts)) : muted(healthText(facts));
}

function graphFacts(output: Output): string[] {
  return output.traceIndex === null ? [] : [output.opType ?? "", output.graphName ?? "", output.deviceName];
}

/** A run on one machine puts the same job, replica and task before every device. */
const LOCAL_TASK = "/job:localhost/replica:0/task:0/device:";

function graphCells({ opType, graphName, deviceName }: Trace): Child[] {
  const device = el("span", { title: deviceName }, deviceName.replace(LOCAL_TASK, ""));
  return [opType, narrow(graphName), narrow(device)];
}

function cellsOf([index, output]: Row): Child[] {
  const { source, nonFinite } = output;
  return [
    muted(index),
    narrow(el("span", { className: nonFinite ? "bad" : "" }, cutText(outputName(output), 120))),
    source && sourceCell(`${source.file}:${source.line}`, `in ${source.func}`, source.text?.trim() ?? null),
    health(output),
    dtypeAndExtent(output),
    ...(output.traceIndex === null ? [] : graphCells(output)),
  ];
}

function searchedText(output: Output): string {
  const place = output.source ? `${output.source.file}:${output.source.line} ${output.source.func}` : "";
  // Few keyboards have the sign.
  const spelledHealth = healthText(output).replaceAll("∞", "infinity");
  return [outputName(output), place, spelledHealth, dtypeAndExtent(output), ...graphFacts(output)].join(" ");
}

async function* rowsOf(dump: Dump, kind: OutputKind, sources: NamedSource[], signal: AbortSignal): AsyncGenerator<Row> {
  let index = 0;
  try {
    for await (const output of kind.read(sources, { ...dump.options, signal })) yield [index++, output];
  } catch (error) {
    // Bad data ends the list. If the bytes could not be had, the list has no known end.
    if (!(error instanceof DecodeError)) throw error;
    dump.job.fail(error);
  }
}

/** Shows the first page at once, and then counts the rows that are kept and those that are not. */
async function showPages(job: Job, dump: Dump, kind: OutputKind, keeps: (output: Output) => boolean): Promise<void> {
  async function* keptRows(signal: AbortSignal): AsyncGenerator<Row> {
    const sources = dump.files.map((file) => paced(file, signal));
    for await (const row of rowsOf(dump, kind, sources, signal)) if (keeps(row[1])) yield row;
  }
  const pager = new Pager<Row>(job, {
    pageSize: 50,
    from: (start, signal) => skipping(start, keptRows(signal)),
    draw: (rows) => table(kind.header, rows.map(cellsOf), { numeric: [0] }),
  });
  job.add(pager.root);
  await pager.show(0);
  await job.read(`Counting the ${kind.noun}`, dump.files, async (sources, signal) => {
    let kept = 0;
    let leftOut = 0;
    for await (const [, output] of rowsOf(dump, kind, sources, signal)) {
      if (keeps(output)) kept++;
      else leftOut++;
    }
    pager.setTotal(kept, true);
    if (leftOut > 0) pager.controls.append(muted(`(${counted(leftOut, "other")} left out)`));
  });
}

export function outputList(job: Job, dump: Dump, kind: OutputKind): HTMLElement {
  const pages = el("div");
  const nextJob = inTurn(job);
  const filter = (): void => {
    const query = box.value;
    const wantsAll = !onlyBad.checked;
    const matches = matcher(query);
    const keeps = (output: Output): boolean =>
      (wantsAll || output.nonFinite === true) && (query === "" || matches(searchedText(output)));
    const current = nextJob();
    pages.replaceChildren(current.root);
    showPages(current, dump, kind, keeps).catch(current.fail);
  };
  const box = filterBox(job, `Filter ${kind.noun}`, filter);
  const setting = job.place.setting("Only non-finite");
  const onlyBad = el("input", { type: "checkbox", onchange: () => setting.set(onlyBad.checked ? "yes" : "") });
  setting.watch(job.signal, (value) => {
    onlyBad.checked = value !== "";
    filter();
  });
  const controls = el("div", { className: "controls" }, box, el("label", {}, onlyBad, "Only NaN and infinity"));
  return el("div", {}, controls, pages);
}
