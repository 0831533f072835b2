// The first op that made a NaN, and the first that made an infinity. A mask is often infinite on purpose.
import { firstNonFinite } from "../../../../src/tfdbg/index.js";
import { cutText } from "../../ui/cut.js";
import { type Child, el, muted } from "../../ui/dom.js";
import { type Dump, health, type Output, outputName } from "./outputs.js";

const NAMES = { nan: "NaN", infinity: "infinity" };

function card(title: string, found: Output, ...more: Child[]): HTMLElement {
  const { opType, graphName, traceIndex, source } = found;
  const where =
    traceIndex === null
      ? ", run eagerly: "
      : ` (${opType ?? "unknown op"}) in ${graphName ?? "an unknown graph"}, trace ${traceIndex}: `;
  const place = source ? `${source.file}:${source.line}, in ${source.func}` : "The dump has no line of yours for it.";
  return el(
    "section",
    { className: "card finding" },
    el("h3", {}, title),
    el("p", {}, el("strong", {}, outputName(found)), where, health(found)),
    el("p", {}, muted(place)),
    source?.text && el("pre", {}, cutText(source.text.trim())),
    ...more,
  );
}

function nothing(sought: string): HTMLElement {
  return el("p", { className: "card" }, `No recorded tensor has ${sought}.`);
}

/** Adds the cards in the order that their ops ran. */
export async function showFindings({ job, files, options }: Dump, cards: HTMLElement): Promise<void> {
  const find = (only?: keyof typeof NAMES): Promise<Output | null | undefined> =>
    job.read(`Looking for the first ${only ? NAMES[only] : "NaN or infinity"}`, files, (sources, signal) =>
      firstNonFinite(sources, { ...options, only, signal }),
    );
  const first = await find();
  if (first === undefined) return;
  if (first === null) return cards.append(nothing("a NaN or an infinity"));
  if (first.nan === undefined) {
    const note = el("p", {}, muted(`A ${first.mode} dump cannot tell the two apart.`));
    return cards.append(card("First NaN or infinity", first, note));
  }
  const hasInfinity = first.negativeInfinity || first.positiveInfinity;
  if (first.nan && hasInfinity) return cards.append(card("First NaN and first infinity", first));
  cards.append(card(hasInfinity ? "First infinity" : "First NaN", first));
  const other = hasInfinity ? "nan" : "infinity";
  const later = await find(other);
  if (later) cards.append(card(`First ${NAMES[other]}`, later));
  else if (later === null) cards.append(nothing(hasInfinity ? "a NaN" : "an infinity"));
}
