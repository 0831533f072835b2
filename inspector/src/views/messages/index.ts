// Messages of any type, under pickers for the type and the format.
import type { MessageFormat } from "../../../../src/convert/index.js";
import type { Picked } from "../../files/picked.js";
import { cutList } from "../../ui/cut.js";
import { type Child, el, link, muted, select } from "../../ui/dom.js";
import { matcher } from "../../ui/filter.js";
import { inTurn, type Job } from "../../ui/job.js";
import { showMessages } from "./list.js";
import { loadType, TYPE_NAMES, typeNamesFor } from "./types.js";
import "./messages.css";

const FORMATS: Record<MessageFormat, string> = {
  delimited: "length-delimited stream",
  binary: "one message",
  tfrecord: "TFRecord",
  text: "text format",
  json: "JSON",
};

/** What to say when the box names no single type, and the types to offer. */
function advice(given: string, meanings: string[], candidates: string[]): [text: string, offers: string[]] {
  if (meanings.length > 1) return [`Several types are named ${given}. Pick one:`, meanings];
  if (given === "") {
    const request = "The file does not say its type. Enter one, such as GraphDef";
    return [candidates.length > 0 ? `${request}, or pick one that fits:` : `${request}.`, candidates];
  }
  const similar = TYPE_NAMES.filter(matcher(given));
  return [`No type is named ${given}.${similar.length > 0 ? " These have it in their names:" : ""}`, similar];
}

export async function show(parent: Job, { file, found }: Picked): Promise<void> {
  const formats = [undefined, ...(Object.keys(FORMATS) as MessageFormat[])];
  const result = el("div");
  let format: MessageFormat | undefined;
  const nextJob = inTurn(parent);

  const formatFoundFor = (typeName: string): MessageFormat | undefined =>
    formats.find((one) => typeName === found.type && one === found.format);
  const offer = (typeName: string): Child => link(typeName, () => pick(typeName));
  const pick = async (given: string): Promise<void> => {
    const job = nextJob();
    result.replaceChildren(job.root);
    const meanings = given === "" ? [] : typeNamesFor(given);
    if (meanings.length !== 1) {
      const [text, offers] = advice(given, meanings, found.candidates);
      return job.add(el("p", {}, text), cutList(offers, offer, { shown: 12 }));
    }
    box.value = meanings[0];
    const wait = el("p", { ariaBusy: "true" }, muted("Loading this type…"));
    job.add(wait);
    try {
      const type = await loadType(meanings[0]).finally(() => wait.remove());
      if (type) await showMessages(job, { file, type, format: format ?? formatFoundFor(type.typeName) });
    } catch (error) {
      job.fail(error);
    }
  };
  const box = el("input", {
    type: "search",
    className: "wide",
    placeholder: "A name, then Enter",
    spellcheck: false,
    // A full name, as from the list of suggestions, needs no Enter.
    oninput: () => void (TYPE_NAMES.includes(box.value) && pick(box.value)),
    onkeydown: ({ key }) => void (key === "Enter" && pick(box.value.trim())),
  });
  box.setAttribute("list", "types");
  const labels = formats.map((one) => (one ? FORMATS[one] : "by content and name"));
  const formatChooser = select("Format", labels, (index) => {
    format = formats[index];
    return pick(box.value.trim());
  });
  const suggestions = Array.from(new Set([...found.candidates, ...TYPE_NAMES]), (value) => el("option", { value }));
  parent.add(
    el("div", { className: "controls" }, el("label", {}, muted("Type"), box), formatChooser),
    el("datalist", { id: "types" }, ...suggestions),
    result,
  );
  await pick(found.type ?? "");
}
