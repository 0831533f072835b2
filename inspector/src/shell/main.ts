import type { OpenFile } from "../files/open-file.js";
import { button, el, muted } from "../ui/dom.js";
import { Job } from "../ui/job.js";
import { chooser } from "./chooser.js";
import { onDrop } from "./dropped.js";
import { SAMPLES } from "./samples.js";
import { mostUseful, type Topic, topicsIn } from "./topics.js";

const byId = <Element extends HTMLElement>(id: string): Element => document.getElementById(id) as Element;

/** The jobs of the files that are open, and of the topic among them that is shown. */
let opened = new Job();
let shown = new Job();

function showTopic({ title, show }: Topic): void {
  shown.stop();
  shown = new Job(opened);
  document.title = `${title} · tfproto inspector`;
  byId("view").replaceChildren(el("h2", {}, title), shown.root);
  show(shown).catch(shown.fail);
}

/** Puts these files in the place of whatever is open. */
async function open(files: OpenFile[] | Promise<OpenFile[]>): Promise<void> {
  opened.stop();
  const job = new Job();
  opened = job;
  byId("chooser").replaceChildren(job.root);
  byId("view").replaceChildren(el("p", {}, muted("Opening…")));
  try {
    const folder = await files;
    const topics = topicsIn(folder);
    if (topics.length === 0) throw new Error("That folder has no files.");
    const first = await mostUseful(job, topics, folder);
    if (job.signal.aborted) return;
    if (topics.length > 1) job.add(chooser(job, topics, showTopic));
    showTopic(first);
  } catch (error) {
    if (!job.signal.aborted) byId("view").replaceChildren();
    job.fail(error);
  }
}

for (const id of ["files", "folder"]) {
  const input = byId<HTMLInputElement>(id);
  byId(`open-${id}`).onclick = () => input.click();
  input.onchange = () => {
    void open(Array.from(input.files ?? [], (source) => ({ name: source.webkitRelativePath || source.name, source })));
    // So that the same file can be opened again once it has grown.
    input.value = "";
  };
}

byId("samples").append(...Object.entries(SAMPLES).map(([label, load]) => button(label, () => open(load()))));

onDrop(open);

const listing = document.querySelector<HTMLLinkElement>("link#shared-files");
if (listing) {
  const onWarning = (message: string): void => opened.warn({ message });
  void open(import("../files/served.js").then(({ servedFiles }) => servedFiles(listing.href, onWarning)));
}
