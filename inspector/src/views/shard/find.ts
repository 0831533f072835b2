// The form that asks for Examples by their features, over the matches or, with no query, the shard's own records.
import { SIDE_FEATURES } from "../../../../src/example/boxes.js";
import type { Picked } from "../../files/picked.js";
import type { Place } from "../../shell/place.js";
import { el } from "../../ui/dom.js";
import { inTurn, Job } from "../../ui/job.js";
import type { LabelMaps } from "./label-maps.js";
import { showMatches } from "./matches.js";
import { showRecords } from "./records.js";
import { type Scope, scopeMenu } from "./scopes.js";
import type { Query } from "./search.js";

const WHERE = "Where";
const ONLY_FLAGGED = "Flagged";

function queryAt(place: Place): Query {
  return { where: place.setting(WHERE).value, onlyFlagged: place.setting(ONLY_FLAGGED).value !== "" };
}

/** Sets the query of the form that is at this place. */
export function setQuery(place: Place, { where, onlyFlagged }: Query): void {
  place.setting(WHERE).set(where);
  place.setting(ONLY_FLAGGED).set(onlyFlagged ? "yes" : "");
}

function hasBoxes({ found: { summary } }: Picked): boolean {
  return summary?.kind === "examples" && summary.features.some(({ name }) => SIDE_FEATURES.includes(name));
}

/** `onQuery` hears of the query in the address at once, after each change, and each time that Find is pressed. */
function findForm(job: Job, picked: Picked, onQuery: (query: Query, scope: Scope) => void): HTMLElement {
  const box = el("input", {
    type: "search",
    ariaLabel: "Find records",
    placeholder: "label=dog and score>0.5",
    spellcheck: false,
    // Emptying the box needs no Enter.
    oninput: () => void (box.value === "" && job.place.setting(WHERE).set("")),
  });
  const flagged = el("input", { type: "checkbox", onchange: () => form.requestSubmit() });
  const flaggedLabel = el("label", {}, flagged, "With a flagged box");
  let scope: Scope;
  let isDue = false;
  const start = (): void => {
    isDue = false;
    const query = queryAt(job.place);
    box.value = query.where;
    flagged.checked = query.onlyFlagged;
    if (!flaggedLabel.parentNode && (query.onlyFlagged || hasBoxes(picked))) form.append(flaggedLabel);
    onQuery(query, scope);
  };
  // Settings that change together start one search.
  const startSoon = (): void => {
    if (!isDue) queueMicrotask(start);
    isDue = true;
  };
  const submit = (): void => {
    setQuery(job.place, { where: box.value.trim(), onlyFlagged: flagged.checked });
    startSoon();
  };
  const scopes = scopeMenu(job, picked, (chosen) => {
    scope = chosen;
    startSoon();
  });
  // Choosing a scope keeps what was typed before it.
  scopes?.addEventListener("input", submit);
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  const form = el("form", { className: "controls find", onsubmit }, box, el("button", {}, "Find"), scopes);
  for (const label of [WHERE, ONLY_FLAGGED]) job.place.setting(label).watch(job.signal, startSoon);
  return form;
}

export async function showFinder(parent: Job, picked: Picked, labelMaps: LabelMaps): Promise<void> {
  const { file, found } = picked;
  // The shard's own records keep their page, and their count, while matches are shown.
  const own = new Job(parent);
  const area = el("div");
  const nextJob = inTurn(parent);
  const showQuery = (query: Query, scope: Scope): void => {
    const job = nextJob();
    const isEmpty = query.where === "" && !query.onlyFlagged;
    area.replaceChildren(isEmpty ? own.root : job.root);
    const search = async (): Promise<void> => showMatches(job, scope(job), query, labelMaps);
    if (!isEmpty) search().catch(job.fail);
  };
  parent.add(findForm(parent, picked, showQuery), area);
  await showRecords(own, { file, holdsExamples: true, labelMap: await labelMaps(file) }, found.compression);
}
