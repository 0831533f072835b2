// One opened folder: the chooser of its topics, and the topic that the address names.
import type { Folder } from "../files/folder.js";
import { el, link, muted } from "../ui/dom.js";
import { inTurn, Job } from "../ui/job.js";
import { Chooser } from "./chooser.js";
import { type Address, Place } from "./place.js";
import { GROUP_RANK, mostUseful, type Topic, topicsIn } from "./topics.js";

export class FolderView {
  readonly root = el("div");
  readonly #heading = el("h2");
  readonly #nextJob: () => Job;
  #topics: Topic[] = [];
  #shown: Topic | undefined;
  /** The address that the page chose by itself. While it stands, the user has done nothing. */
  #ownChoice: string | undefined;

  constructor(
    private readonly job: Job,
    private readonly folder: Folder,
    private readonly address: Address,
  ) {
    this.#nextJob = inTurn(job);
    const chooser = new Chooser(job, (name) => this.#choose(name));
    job.add(chooser.root);
    folder.watch(job, () => {
      const wasEmpty = this.#topics.length === 0;
      this.#topics = topicsIn(folder);
      chooser.show(this.#topics);
      if (this.root.hasChildNodes()) this.#follow(wasEmpty);
    });
    address.setting("file").watch(job.signal, () => this.#show());
  }

  #topicNamed(name: string | undefined): Topic | undefined {
    return this.#topics.find((topic) => topic.name === name);
  }

  #goTo(file: string, move: "pushState" | "replaceState"): void {
    this.address.start({ from: this.address.setting("from").value, file }, move);
  }

  #choose(name: string): void {
    if (name === this.#shown?.name) this.#show();
    else this.#goTo(name, "pushState");
  }

  /** A folder that is opened before training has written its first log moves on to the logs. */
  #follow(wasEmpty: boolean): void {
    const hasFirstGroup = this.#topics[0]?.rank === GROUP_RANK && this.#shown?.rank !== GROUP_RANK;
    if (wasEmpty) this.#show();
    else if (hasFirstGroup && location.hash === this.#ownChoice) this.#goTo("", "replaceState");
    else this.#heading.textContent = this.#topicNamed(this.#shown?.name)?.title ?? this.#heading.textContent;
  }

  #show(): void {
    const job = new Job(this.#nextJob(), new Place(this.address));
    const topic = this.#topicNamed(this.address.setting("file").value);
    this.#shown = topic;
    if (!topic) {
      const text =
        this.#topics.length > 0 ? "Opening…" : "That folder has no files yet. They will be shown as they come.";
      this.root.replaceChildren(el("p", {}, muted(text)));
      if (this.#topics.length > 0) this.#showMostUseful(job.signal).catch(this.job.fail);
      return;
    }
    document.title = `${topic.name} · tfproto inspector`;
    this.#heading.textContent = topic.title;
    const again = this.folder.isLive && link("Open again", () => this.#show());
    this.root.replaceChildren(el("div", { className: "topic-title" }, this.#heading, again), job.root);
    topic.show(job).catch(job.fail);
  }

  async #showMostUseful(signal: AbortSignal): Promise<void> {
    const { name } = await mostUseful(this.job, this.#topics, this.folder);
    if (signal.aborted) return;
    const file = this.address.setting("file");
    if (file.value === "") file.set(name);
    else {
      this.job.warn({ message: `${file.value} is not among these files.` });
      this.#goTo(name, "replaceState");
    }
    this.#ownChoice = location.hash;
  }
}
