import { tagCounter, tagOf } from "../../events/tags.js";
import { allPass, isName } from "../../fit/fit.js";
import { Event } from "../../gen/tensorflow/core/util/event_mini.js";
import { plural } from "../../text/words.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

type Summary = { kind: "events"; tags: { tag: string; plugin: string; count: number; lastStep: string }[] };

/** From 2001 to 2096, in seconds. Few other runs of 8 bytes are such a double. */
function isClockTime(seconds: number): boolean {
  return seconds >= 1e9 && seconds < 4e9;
}

const event: KnownType<Event, Summary> = {
  type: Event,
  description: "a TensorBoard event log",
  weigh({ what, wallTime }, hasUnknownFields) {
    if (what.case === "fileVersion") return sureIf(what.value.startsWith("brain.Event:"));
    // Old tensorboardX starts a log with an event that has only its time.
    if (what.case === undefined) return sureIf(isClockTime(wallTime) && !hasUnknownFields);
    const values = what.case === "summary" ? what.value.value : [];
    return sureIf(
      allPass(values, (value) => isName(tagOf(value)) && (value.value.case ?? value.metadata)),
      wallTime > 0,
    );
  },
  summarizeRows() {
    const { add, counts } = tagCounter();
    const finish = (): Summary => ({
      kind: "events",
      tags: counts().map((series) => ({ ...series, lastStep: `${series.lastStep}` })),
    });
    return { add, finish };
  },
};

export const events: Kind<"events", Summary> = {
  name: "events",
  types: [event],
  isLive: true,
  outline: ({ tags }) => [
    {
      title: plural(tags.length, "tag"),
      header: ["TAG", "PLUGIN", "COUNT", "LAST STEP"],
      rows: tags.map(({ tag, plugin, count, lastStep }) => [tag, plugin, count, lastStep]),
    },
  ],
};
