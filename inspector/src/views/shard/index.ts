// A TFRecord file: its records, the statistics of their features, and the same records as messages.
import type { Picked } from "../../files/picked.js";
import type { Job } from "../../ui/job.js";
import { tabs } from "../../ui/tabs.js";
import { setQuery, showFinder } from "./find.js";
import { labelMapsIn } from "./label-maps.js";
import { showRecords } from "./records.js";
import { SCOPE } from "./scopes.js";
import type { Query } from "./search.js";
import { showStatistics } from "./statistics.js";
import "./shard.css";

export async function show(parent: Job, picked: Picked): Promise<void> {
  const { file, found, folder } = picked;
  const Messages = async (job: Job): Promise<void> => (await import("../messages/index.js")).show(job, picked);
  if (found.kind !== "examples") {
    const Records = (job: Job): Promise<void> =>
      showRecords(job, { file, holdsExamples: false, labelMap: undefined }, found.compression);
    parent.add(tabs(parent, found.type === null ? { Records, Messages } : { Messages, Records }));
    return;
  }
  const labelMaps = labelMapsIn(parent, folder);
  const find = (query: Query): void => {
    const { place } = parent;
    const records = place.within("Records");
    place.setting("tab").visit("Records");
    records.setting(SCOPE).set(place.within("Statistics").setting(SCOPE).value);
    setQuery(records, query);
  };
  const Records = (job: Job): Promise<void> => showFinder(job, picked, labelMaps);
  const Statistics = (job: Job): void => showStatistics(job, picked, { labelMaps, find });
  parent.add(tabs(parent, { Records, Statistics, Messages }));
}
