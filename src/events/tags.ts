// What each stored value is called, and whose it is. Every reader of logs goes by these rules.
import type { Summary_Value } from "../gen/tensorflow/core/framework/summary_decode.js";
import type { Event } from "../gen/tensorflow/core/util/event_decode.js";

/** Each tag's plugin. Writers may name it on the tag's first value only, so a run's files share one of these. */
export type Plugins = Map<string, string>;

/** The oldest writers name a tensor by its node. */
export function tagOf(value: Summary_Value): string {
  return value.tag || value.nodeName;
}

/** The plugin that the value's metadata names, or that of its tag's first value, or "". */
export function pluginOf(value: Summary_Value, plugins: Plugins): string {
  const tag = tagOf(value);
  const named = value.metadata?.pluginData?.pluginName;
  if (!named) return value.value.case === "tensor" ? (plugins.get(tag) ?? "") : "";
  if (!plugins.has(tag)) plugins.set(tag, named);
  return named;
}

/** The plugin that shows each of the forms that came before plugins. */
const OLDER_PLUGINS: Partial<Record<string, string>> = {
  simpleValue: "scalars",
  histo: "histograms",
  image: "images",
  audio: "audio",
};

export interface TagCount {
  tag: string;
  plugin: string;
  count: number;
  lastStep: bigint;
}

/** Counts a log's values by tag, in the order that the tags first appear. */
export function tagCounter(): { add(event: Event): void; counts(): TagCount[] } {
  const plugins: Plugins = new Map();
  const counts = new Map<string, TagCount>();
  return {
    add({ what, step }) {
      if (what.case !== "summary") return;
      for (const value of what.value.value) {
        const tag = tagOf(value);
        const plugin = pluginOf(value, plugins) || (OLDER_PLUGINS[value.value.case ?? ""] ?? "");
        const series = counts.get(tag) ?? { tag, plugin, count: 0, lastStep: step };
        series.plugin ||= plugin;
        series.count++;
        series.lastStep = step;
        counts.set(tag, series);
      }
    },
    counts: () => [...counts.values()],
  };
}
