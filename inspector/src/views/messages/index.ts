// Messages of any type, under pickers for the type and the format.
import type { MessageFormat } from "../../../../src/convert/index.js";
import type { Picked } from "../../files/picked.js";
import { cutList } from "../../ui/cut.js";
import { type Child, el, link, muted } from "../../ui/dom.js";
import { matcher, menu } from "../../ui/filter.js";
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
/** The first leaves it to be detected. */
const CHOICES = [undefined, ...(Object.keys(FORMATS) as MessageFormat[])];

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

async function showType(job: Job, { file, found }: Picked, typeName: string, chosen?: MessageFormat): Promise<void> {
  const wait = el("p", { ariaBusy: "true" }, muted("Loading this type…"));
  job.add(wait);
  const type = await loadType(typeName).finally(() => wait.remove());
  // Records have checksums, so they are records whatever the type.
  const isKnown = found.format === "tfrecord" || typeName === found.type;
  const format = chosen ?? CHOICES.find((one) => isKnown && one === found.format);
  if (type) await showMessages(job, { file, type, format });
}

export async function show(parent: Job, picked: Picked): Promise<void> {
  const { found } = picked;
  const typeSetting = parent.place.setting("Type");
  const result = el("div");
  const nextJob = inTurn(parent);
  let format: MessageFormat | undefined;

  const showGiven = (): void => {
    const job = nextJob();
    result.replaceChildren(job.root);
    const given = typeSetting.value || (found.type ?? "");
    const meanings = given === "" ? [] : typeNamesFor(given);
    box.value = meanings.length === 1 ? meanings[0] : given;
    if (meanings.length === 1) {
      showType(job, picked, meanings[0], format).catch(job.fail);
      return;
    }
    const [text, offers] = advice(given, meanings, found.candidates);
    const offer = (typeName: string): Child => link(typeName, () => pick(typeName));
    job.add(el("p", {}, text), cutList(offers, offer, { shown: 12 }));
  };
  // Giving the same type again starts it again, as after a cancel.
  const pick = (given: string): void => (given === typeSetting.value ? showGiven() : typeSetting.set(given));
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
  const labels = CHOICES.map((one) => (one ? FORMATS[one] : "by content and name"));
  const formatMenu = menu(parent, "Format", labels, (index) => {
    format = CHOICES[index];
    if (result.hasChildNodes()) pick(box.value.trim());
  });
  const suggestions = Array.from(new Set([...found.candidates, ...TYPE_NAMES]), (value) => el("option", { value }));
  parent.add(
    el("div", { className: "controls" }, el("label", {}, muted("Type"), box), formatMenu),
    el("datalist", { id: "types" }, ...suggestions),
    result,
  );
  typeSetting.watch(parent.signal, showGiven);
}
