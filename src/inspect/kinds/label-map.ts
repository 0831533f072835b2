// The Object Detection API's label_map.pbtxt.
import { allPass, firstFieldIn, isName } from "../../fit/fit.js";
import { StringIntLabelMap } from "../../gen/object_detection/protos/string_int_label_map_mini.js";
import { plural } from "../../text/words.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

type Summary = { kind: "label-map"; labels: { id: number; name: string; displayName: string }[] };

const map: KnownType<StringIntLabelMap, Summary> = {
  type: StringIntLabelMap,
  description: "an Object Detection label map",
  // In binary it is any list of names with numbers.
  weigh: ({ item }) =>
    sureIf(
      false,
      allPass(item, ({ name, displayName }) => isName(name || displayName)) && item.some(({ id }) => id > 0),
    ),
  matchText: (head) => firstFieldIn(head) === "item" && /\bitem\s*:?[\s[]*[{<]/.test(head) && /\bid\s*:/.test(head),
  summarize: ({ item }) => ({
    kind: "label-map",
    labels: item.map(({ id, name, displayName }) => ({ id, name, displayName })),
  }),
};

export const labelMap: Kind<"label-map", Summary> = {
  name: "label-map",
  types: [map],
  outline: ({ labels }) => [
    {
      title: plural(labels.length, "label"),
      header: ["ID", "NAME", "DISPLAY NAME"],
      rows: labels.map(({ id, name, displayName }) => [id, name, displayName]),
    },
  ],
};
