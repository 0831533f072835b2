// A dump's first NaN and first infinity, and then all that ran.
import { dumpHostOf, splitDumpName } from "../../../../src/names/dumps.js";
import { findDump } from "../../../../src/tfdbg/dump.js";
import { listDumps } from "../../../../src/tfdbg/index.js";
import type { OpenFile } from "../../files/open-file.js";
import { cutList } from "../../ui/cut.js";
import { counted, el, muted } from "../../ui/dom.js";
import { menu } from "../../ui/filter.js";
import { inTurn, type Job } from "../../ui/job.js";
import { tabs } from "../../ui/tabs.js";
import { showFindings } from "./findings.js";
import { type Dump, EAGER_OUTPUTS, outputList, TRACES } from "./outputs.js";
import "./tfdbg.css";

async function showDump(job: Job, allFiles: OpenFile[], hosts: string[]): Promise<void> {
  const files = allFiles.filter(({ name }) => hosts.some((host) => host === dumpHostOf(name)));
  const dump: Dump = { job, files, options: { dump: hosts[0], recover: true, onWarning: job.warn } };
  // A dump that lacks a file is refused here once, and not by each of the parts below.
  if (!(await job.read("Reading", files, (sources, signal) => findDump(sources, { ...dump.options, signal })))) return;
  const findings = el("div", { className: "cards findings" });
  const traces = { "Graph traces": (tab: Job) => tab.add(outputList(tab, dump, TRACES)) };
  const eager = { "Eager ops": (tab: Job) => tab.add(outputList(tab, dump, EAGER_OUTPUTS)) };
  const hasTraces = files.some(
    ({ name, source }) => splitDumpName(name)?.[1] === "graph_execution_traces" && source.size > 0,
  );
  const names = cutList(hosts, (host) => host, { inline: true });
  job.add(
    el("p", {}, muted(`${counted(hosts.length, "host")}: `, names)),
    findings,
    tabs(job, hasTraces ? { ...traces, ...eager } : { ...eager, ...traces }),
  );
  await showFindings(dump, findings);
}

export async function show(job: Job, files: OpenFile[]): Promise<void> {
  const onWarning = job.warn;
  const dumps = await job.read("Reading", files, (sources, signal) =>
    listDumps(sources, { recover: true, signal, onWarning }),
  );
  if (!dumps) return;
  if (dumps.length === 0) throw new Error("None of these files is named as one of a dump's six files is.");
  const shown = el("div");
  const nextJob = inTurn(job);
  const choose = (index: number): void => {
    const current = nextJob();
    shown.replaceChildren(current.root);
    showDump(current, files, dumps[index]).catch(current.fail);
  };
  const names = dumps.map(([firstHost]) => firstHost);
  const label = `Dump (${dumps.length} here)`;
  job.add(dumps.length > 1 && el("div", { className: "controls" }, menu(job, label, names, choose)), shown);
  if (dumps.length === 1) choose(0);
}
