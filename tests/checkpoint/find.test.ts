// Which checkpoint a folder's files stand for.
import { openCheckpoint } from "tfproto/checkpoint";
import { expect, test } from "vitest";
import { fixtureFiles, utf8 } from "../support/helpers.js";

const filesIn = (folder, under = "") =>
  fixtureFiles(`checkpoints/${folder}`).map(({ name, source }) => ({ name: under + name, source }));
const without = (files, pattern) => files.filter(({ name }) => !pattern.test(name));
const withState = (text) => [
  ...without(filesIn("training"), /^checkpoint$/),
  { name: "checkpoint", source: utf8(text) },
];
const state = (path, under = "") => ({ name: `${under}checkpoint`, source: utf8(`model_checkpoint_path: ${path}`) });
const chosen = async (files, prefix) => (await openCheckpoint(files, { prefix })).prefix;

test.each([
  ["the latest of a training folder", filesIn("training"), "ckpt-10"],
  ["the latest under the folder's name, as in a browser", filesIn("training", "run/"), "run/ckpt-10"],
  ["the one that the state names, whatever its number", withState('model_checkpoint_path: "ckpt-2"'), "ckpt-2"],
  ["a state with a byte order mark and CRLF", withState('\ufeffmodel_checkpoint_path: "ckpt-9"\r\n\r\n'), "ckpt-9"],
  ["a stale Windows path", withState('model_checkpoint_path: "C:\\\\runs\\\\ckpt-9"'), "ckpt-9"],
  ["a moved folder", [...filesIn("moved"), ...filesIn("tf1").filter(({ name }) => /100/.test(name))], "model.ckpt-200"],
  ["a SavedModel", filesIn("saved_model"), "variables/variables"],
  ["a run that has an export below it", [...filesIn("training"), ...filesIn("saved_model", "export/1/")], "ckpt-10"],
  ["one beside a record index", [...filesIn("keras"), { name: "train.index", source: utf8("0 16\n") }], "weights"],
  ["one beside macOS's companion", [...filesIn("keras"), { name: "._weights.index", source: utf8("x") }], "weights"],
  ["the latest even if its data is gone, not an older one", without(filesIn("tf1"), /200\.data/), "model.ckpt-200"],
  [
    "one beside the parts of an interrupted save",
    [
      ...filesIn("keras"),
      ...filesIn("keras").map(({ name, source }) => ({
        name: name.replace("weights", "next_temp/part-00000-of-00001"),
        source,
      })),
    ],
    "weights",
  ],
  ["the outer of two states", [...filesIn("training", "run/"), state('"run/ckpt-2"')], "run/ckpt-2"],
  ["a run that keeps its best below it", [...filesIn("training"), ...filesIn("tf1", "best/")], "ckpt-10"],
  [
    "a path out of the folder and back",
    [...filesIn("keras", "run/"), state('"../run/weights"', "run/")],
    "run/weights",
  ],
  ["the only one, if the state names none", [...filesIn("keras"), state('""')], "weights"],
])("%s", async (_, files, prefix) => {
  expect(await chosen(files)).toBe(prefix);
});

test.each(["ckpt-9", "./ckpt-9", "ckpt-9.index", "ckpt-9.data-00000-of-00001", "run/ckpt-9"])(
  "the prefix may be spelled %s",
  async (prefix) => {
    expect(await chosen(filesIn("training", "run/"), prefix)).toBe("run/ckpt-9");
  },
);

test.each([
  [filesIn("pair"), undefined, "there are 2 checkpoints here; choose one by its prefix: after, before"],
  [filesIn("training"), "ckpt-3", "the prefix ckpt-3; choose one of: ckpt-10, ckpt-2, ckpt-9"],
  [without(filesIn("training"), /^ckpt-10/), undefined, "the latest checkpoint, ckpt-10, is not here"],
  [[...filesIn("keras"), state('"ckpt-9"')], undefined, "ckpt-9, is not here; choose one of: weights"],
  [[...filesIn("keras"), state('"../other/weights"')], undefined, "../other/weights, is not here"],
  [without(filesIn("keras"), /index/), undefined, "weights.index is missing"],
  [filesIn("v1_format"), undefined, "old single-file format"],
  [[], undefined, "found no checkpoint"],
  ["training", undefined, "expected a list of files"],
])("what cannot be chosen is explained (%#)", async (files, prefix, message) => {
  await expect(chosen(files, prefix)).rejects.toThrow(message);
});
