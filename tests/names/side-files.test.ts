import { expect, test } from "vitest";
import { labelMapFinder } from "../../src/names/side-files.js";

test.each([
  [
    "the one beside it",
    "a/x.record",
    ["label_map.pbtxt", "a/label_map.pbtxt", "b/labels.pbtxt"],
    ["a/label_map.pbtxt"],
  ],
  ["the nearest above it", "a/b/x.record", ["labels.pbtxt", "a/labels.pbtxt"], ["a/labels.pbtxt"]],
  ["one in a folder with no shards", "data/x.record", ["annotations/labelmap.pbtxt"], ["annotations/labelmap.pbtxt"]],
  ["not that of other shards", "a/x.record", ["b/y.record", "b/label_map.pbtxt"], []],
  ["the one that is named for it", "dogs.record", ["cats_labels.pbtxt", "dogs_labels.pbtxt"], ["dogs_labels.pbtxt"]],
  ["in doubt between two", "x.record", ["a_labels.pbtxt", "b_labels.pbtxt"], ["a_labels.pbtxt", "b_labels.pbtxt"]],
  ["not a hidden file, or a graph", "x.record", ["._label_map.pbtxt", "graph.pbtxt"], []],
])("a shard's label map is %s", (_, shard, others, maps) => {
  expect(labelMapFinder([shard, ...others])(shard)).toEqual(maps);
});
