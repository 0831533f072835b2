import { button, el, select } from "./dom.js";
import { droppedFiles } from "./dropped.js";
import { Job, type OpenFile } from "./job.js";
import { type Topic, topicsIn } from "./topics.js";

const byId = <Element extends HTMLElement>(id: string): Element => document.getElementById(id) as Element;

let job = new Job();

function startJob(): Job {
  job.stop();
  job = new Job();
  return job;
}

function showTopic({ title, show }: Topic): void {
  const own = startJob();
  byId("view").replaceChildren(el("h2", {}, title), own.root);
  show(own).catch(own.fail);
}

async function open(opening: OpenFile[] | Promise<OpenFile[]>): Promise<void> {
  const own = startJob();
  byId("view").replaceChildren(own.root);
  byId("chooser").replaceChildren();
  try {
    const topics = topicsIn(await opening);
    if (own.signal.aborted) return;
    if (topics.length === 0) throw new Error("There are no files in that.");
    const titles = topics.map(({ title }) => title);
    if (topics.length > 1) byId("chooser").append(select("Show", titles, (index) => showTopic(topics[index])));
    showTopic(topics[0]);
  } catch (error) {
    own.fail(error);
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

const bundled = (folder: string) => async (): Promise<OpenFile[]> => (await import("./samples.js")).fetchSample(folder);
const SAMPLES: Record<string, () => Promise<OpenFile[]>> = {
  "Trace stream": bundled("messages"),
  "Image shard": async () => (await import("./sample-shard.js")).makeShard(),
  "Training logs": bundled("logdir"),
  SavedModel: bundled("saved_model"),
  "NaN dump": bundled("full_health"),
  "XLA module": bundled("hlo"),
};
byId("samples").append(...Object.entries(SAMPLES).map(([label, load]) => button(label, () => open(load()))));

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.dataTransfer) void open(droppedFiles(event.dataTransfer));
});
