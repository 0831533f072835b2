// Event logs for the inspector's tests, and ways to read its charts.
import { EventWriter } from "tfproto/events";
import { Event } from "tfproto/mini/tensorflow";
import { memorySink } from "./helpers.js";
import { folderWith } from "./inspector.js";
import { recordFile } from "./records.js";

/** A log of summary values, each given as `[step, value]`. */
export const logOf = (values) =>
  recordFile(
    values.map(([step, value]) =>
      Event.toBinary(Event.create({ step: BigInt(step), what: { case: "summary", value: { value: [value] } } })),
    ),
  );

/** A log of curves, given as `{ tag: [[step, value], ...] }`. */
export const scalarLog = (curves) =>
  logOf(
    Object.entries(curves).flatMap(([tag, points]) =>
      points.map(([step, value]) => [step, { tag, value: { case: "simpleValue", value } }]),
    ),
  );

/** The log that a function writes with an `EventWriter`. */
export async function writtenLog(write) {
  const out = memorySink();
  const writer = new EventWriter(out.sink);
  await write(writer);
  await writer.close();
  return out.bytes();
}

/** A log directory, given as `{ run: log }`. */
export async function logFolder(runs) {
  const files = Object.entries(runs).map(async ([run, log]) => [`${run}/events.out.tfevents.1`, await log]);
  return folderWith(Object.fromEntries(await Promise.all(files)));
}

/** The parts of a tag's chart. */
export function chartIn(within, tag) {
  const plot = within.getByRole("slider", { name: tag, exact: true });
  const root = plot.locator("..");
  const stepBox = root.getByLabel("Step", { exact: true });
  return {
    plot,
    root,
    /** Each row of the legend, as "run: value at step N". */
    readings: () =>
      root
        .locator(".legend li")
        .evaluateAll((rows) => rows.map(({ children }) => `${children[1].textContent}: ${children[2].textContent}`)),
    notes: () => root.locator("p").allTextContents(),
    labels: (axis) => plot.locator(`.${axis}-labels text`).allTextContents(),
    goTo: (step) => stepBox.fill(`${step}`).then(() => stepBox.press("Enter")),
    /** Where a label of the step axis is in the window. */
    async placeOf(label) {
      const { x, y, width } = await plot.locator(".x-labels").getByText(label, { exact: true }).boundingBox();
      return [x + width / 2, y - 40];
    },
  };
}
