// Opens the files that the address's `from` names: a sample, files that were picked, or else those of `tfproto view`.
import { Folder } from "../files/folder.js";
import type { OpenFile } from "../files/open-file.js";
import { button, el, muted } from "../ui/dom.js";
import { inTurn, Job } from "../ui/job.js";
import { onDrop } from "./dropped.js";
import { FolderView } from "./folder-view.js";
import { Address } from "./place.js";
import { SAMPLES } from "./samples.js";

type Files = OpenFile[] | Promise<OpenFile[]>;

const byId = <Element extends HTMLElement>(id: string): Element => document.getElementById(id) as Element;

const PICKED = "picked-";
const address = new Address();
const from = address.setting("from");
const nextJob = inTurn(new Job());
const dropZone = byId("view").children[0];
const listingUrl = document.querySelector<HTMLLinkElement>("link#shared-files")?.href;
/** What was picked since the page was loaded, for Back to return to. */
const picked = new Map<string, Files>();

/** After a reload, the address names picked files that the page may no longer read. */
function awaitsFiles(): boolean {
  return from.value.startsWith(PICKED) && !picked.has(from.value);
}

async function wantedFolder(job: Job): Promise<Folder | undefined> {
  const files = await (Object.hasOwn(SAMPLES, from.value) ? SAMPLES[from.value]() : picked.get(from.value));
  if (files?.length === 0) throw new Error("That folder has no files.");
  if (files) return new Folder(files);
  if (awaitsFiles()) job.warn({ message: "Open the same files again, and the page returns to where you were." });
  else if (listingUrl) return (await import("../files/served.js")).servedFolder(job, listingUrl);
  return undefined;
}

async function open(): Promise<void> {
  const job = nextJob();
  byId("chooser").replaceChildren(job.root);
  byId("view").replaceChildren(el("p", {}, muted("Opening…")));
  const folder = await wantedFolder(job).catch(job.fail);
  if (!job.signal.aborted) byId("view").replaceChildren(folder ? new FolderView(job, folder, address).root : dropZone);
}

function openPicked(files: Files): void {
  const id = awaitsFiles() ? from.value : `${PICKED}${Date.now().toString(36)}${picked.size}`;
  picked.set(id, files);
  if (id === from.value) void open();
  else address.start({ from: id }, "pushState");
}

function openSample(label: string): void {
  if (label === from.value) void open();
  else address.start({ from: label }, "pushState");
}

for (const id of ["files", "folder"]) {
  const input = byId<HTMLInputElement>(id);
  byId(`open-${id}`).onclick = () => input.click();
  input.onchange = () => {
    openPicked(Array.from(input.files ?? [], (source) => ({ name: source.webkitRelativePath || source.name, source })));
    // So that the same file can be opened again once it has grown.
    input.value = "";
  };
}

byId("samples").append(...Object.keys(SAMPLES).map((label) => button(label, () => openSample(label))));
onDrop(openPicked);
from.watch(new Job().signal, open);
