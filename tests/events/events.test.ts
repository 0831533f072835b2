import { gzipSync } from "node:zlib";
import { EventWriter, loadScalars, readScalars, readSummaries } from "tfproto/events";
import { Event } from "tfproto/mini/tensorflow";
import { followLogDir } from "tfproto/node";
import { toTensorProto } from "tfproto/tensor";
import { describe, expect, test } from "vitest";
import {
  asExpected,
  collect,
  fixture,
  fixtureFiles,
  fixtureJson,
  listening,
  memorySink,
  toBase64,
  utf8,
} from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const expected = fixtureJson("events/logdir.expected.json");
const files = fixtureFiles("events/logdir");
const runFile = (run) => files.find(({ name }) => name.startsWith(`${run}/`));
const logOf = (...values) =>
  recordFile(
    values.map(([step, value]) =>
      Event.toBinary(Event.create({ step, what: { case: "summary", value: { value: [value] } } })),
    ),
  );

async function written(write) {
  const out = memorySink();
  const writer = new EventWriter(out.sink);
  await write(writer);
  await writer.close();
  return out.bytes();
}

describe("reading", () => {
  test.each(Object.keys(expected.files))("%s gives every stored value", async (name) => {
    const stored = expected.files[name].events.flatMap(({ values = [], step, wallTime }) =>
      values.map((value) => ({ ...value, step, wallTime })),
    );
    const source = fixture(`events/logdir/${name}`);
    const options = listening();
    const summaries = await collect(readSummaries(source, options));
    expect(summaries.map(({ tag, step, wallTime }) => [tag, `${step}`, wallTime])).toEqual(
      stored.map(({ tag, step, wallTime }) => [tag, step, wallTime]),
    );
    expect(options.warnings.map(({ code }) => code)).toEqual(name.startsWith("torn") ? ["torn-tail"] : []);
    const scalars = stored.filter(({ kind, metadata }) => kind === "simple_value" || metadata?.plugin === "scalars");
    expect((await collect(readScalars(gzipSync(source)))).map(({ value }) => asExpected(value))).toEqual(
      scalars.map(({ value }) => value.values?.[0] ?? value),
    );
  });

  test.each(["tf1", "tf2", "keras/train"])("each kind in %s has the values that TensorBoard gives", async (run) => {
    const seen = {};
    for (const summary of await collect(readSummaries(runFile(run)))) {
      const { plugin, points } = expected.runs[run][summary.tag];
      seen[summary.tag] = (seen[summary.tag] ?? -1) + 1;
      const { values, shape } = points[seen[summary.tag]].value;
      const kinds = {
        scalars: "scalar",
        histograms: "histogram",
        images: "image",
        audio: "audio",
        text: "text",
        hparams: "hparams",
      };
      expect(summary.kind).toBe(kinds[plugin] ?? "other");
      const text = (value) => toBase64(utf8(`${value}`));
      if (plugin === "images")
        expect([text(summary.width), text(summary.height), ...summary.images.map(toBase64)]).toEqual(values);
      if (plugin === "audio") expect(summary.clips.map(({ data }) => toBase64(data))).toEqual(values);
      if (plugin === "text") expect([summary.shape, summary.values.map(text)]).toEqual([shape, values]);
      // TensorBoard converts the older form at 32 bits.
      if (plugin === "histograms")
        expect(summary.buckets.flatMap(Object.values).map(Math.fround)).toEqual(values.map(Math.fround));
      if (summary.tag.endsWith("start_info"))
        expect(summary.hparams).toEqual({ bias: true, optimizer: "adam", layers: 3, lr: 0.01 });
    }
    expect(Object.keys(seen).sort()).toEqual(
      Object.keys(expected.runs[run])
        .filter((tag) => tag !== "__run_graph__")
        .sort(),
    );
  });

  test("a value that its plugin does not define comes through raw, with a warning", async () => {
    const value = (data) => ({
      tag: "a",
      metadata: { pluginData: { pluginName: "scalars" } },
      value: { case: "tensor", value: toTensorProto({ data }) },
    });
    const options = listening();
    const summaries = await collect(
      readSummaries(await logOf([0n, value([1, 2])], [1n, { ...value(5n), metadata: undefined }]), options),
    );
    expect(summaries.map(({ kind, value }) => [kind, value])).toEqual([
      ["other", undefined],
      ["scalar", 5],
    ]);
    expect(options.warnings).toMatchObject([{ code: "unreadable-value" }]);
  });
});

describe("curves", () => {
  const curveOf = (curves, run, tag = "loss") => curves.find((curve) => curve.run === run && curve.tag === tag);

  test("every point is given in the order logged, and a torn tail needs no onWarning", async () => {
    expect(curveOf(await loadScalars(files), "restart")).toMatchObject({
      steps: expected.runs.restart.loss.points.map(({ step }) => Number(step)),
      restarts: [8],
    });
  });

  test("a step that repeats is no restart", async () => {
    const source = await written(async (writer) => {
      for (const [value, step] of [0, 0, 1, 1, 0].entries()) await writer.scalar("a", value, step);
    });
    expect(await loadScalars({ name: "log", source })).toMatchObject([{ values: [0, 1, 2, 3, 4], restarts: [4] }]);
  });

  test("with raw: false, a restart replaces the steps that it repeats", async () => {
    const options = listening({ raw: false });
    const curves = await loadScalars(files.toReversed(), options);
    const marked = expected.runs.restart_marked.loss.points;
    for (const run of ["restart", "restart_marked"]) {
      expect(curveOf(curves, run)).toMatchObject({
        dropped: 3,
        steps: marked.map(({ step }) => Number(step)),
        values: marked.map(({ value }) => value.values[0]),
      });
    }
    expect(options.warnings).toMatchObject([
      { code: "torn-tail" },
      { code: "dropped-points", message: expect.stringMatching(/"restart", 3 points .*3 of 13 in "loss"/) },
      { code: "dropped-points", message: expect.stringContaining('"restart_marked"') },
      { code: "inexact-step", message: expect.stringContaining("9007199254740993") },
    ]);
  });

  test("steps that a number cannot tell apart are no restart", async () => {
    const source = await written(async (writer) => {
      for (const step of [2n ** 53n, 2n ** 53n + 1n]) await writer.scalar("a", 1, step);
    });
    expect(await loadScalars({ name: "renamed.bin", source })).toMatchObject([
      { values: [1, 1], exactSteps: [2n ** 53n, 2n ** 53n + 1n] },
    ]);
  });

  test("a corrupt file is named, and hides no other; a browser's files work", async () => {
    const asFile = ({ name, source }) =>
      Object.assign(new File([source], name.split("/").pop()), { webkitRelativePath: name });
    const corrupt = { name: "a/events.out.tfevents.1", source: runFile("restart").source.with(300, 0xff) };
    const options = listening();
    const curves = await loadScalars(
      [corrupt, runFile("tf1"), { name: "tf1/notes.txt", source: utf8("hello") }].map(asFile),
      options,
    );
    expect(curves.map(({ run }) => run)).toEqual(["a", "tf1"]);
    expect(options.warnings).toMatchObject([{ code: "unreadable-file", file: corrupt.name }]);
  });

  test("a sync tool's copy is no log", async () => {
    const { source } = runFile("tf1");
    const log = "events.out.tfevents.1";
    const names = [
      log,
      `.${log}.Xk3f9a`,
      `${log}.1a2b3c4d.partial`,
      `.~tmp~/${log}`,
      `.stversions/${log}`,
      `.old/${log}`,
    ];
    expect(await loadScalars(names.map((name) => ({ name, source })))).toMatchObject([
      { run: ".", steps: [0, 1, 2] },
      { run: ".old", steps: [0, 1, 2] },
    ]);
  });

  test("a folder with no logs says so", async () => {
    const options = listening();
    expect([await loadScalars([], options), options.warnings[0].code]).toEqual([[], "no-logs"]);
  });
});

describe("writing", async () => {
  const byTag = Object.fromEntries(
    (await collect(readSummaries(runFile("tf2")))).map((summary) => [summary.tag, summary]),
  );

  test("each kind is stored as TensorFlow stores it", async () => {
    const source = await written(async (writer) => {
      await writer.image("tiles", byTag.tiles.images, 1);
      await writer.audio(
        "tone",
        byTag.tone.clips.map(({ data }) => data),
        1,
      );
      await writer.text(
        "table",
        [
          ["a", "b"],
          ["1", "2"],
        ],
        1n,
      );
      await writer.histogram("constant", [3, 3], 1, { buckets: 4 });
      await writer.histogram("nothing", [], 1, { buckets: 4 });
    });
    const summaries = await collect(readSummaries(source));
    expect(summaries).toHaveLength(5);
    for (const { tag, raw } of summaries) expect(raw).toEqual(byTag[tag].raw);
  });

  test("a zero, a NaN, a histogram and hparams read back", async () => {
    const source = await written(async (writer) => {
      await writer.scalar("a", 0, 0, { wallTime: 5 });
      await writer.scalar("a", Number.NaN, -1n);
      await writer.histogram("h", Float32Array.of(0, 1, 1, 4), 2, { buckets: 2 });
      await writer.hparams({ lr: 0.1, name: "x", on: false });
    });
    expect(await collect(readSummaries(source))).toMatchObject([
      { value: 0, step: 0n, wallTime: 5 },
      { value: Number.NaN, step: -1n },
      {
        buckets: [
          { left: 0, right: 2, count: 3 },
          { left: 2, right: 4, count: 1 },
        ],
      },
      { hparams: { lr: 0.1, name: "x", on: false } },
    ]);
  });

  test.each([
    [(writer) => writer.scalar("a", "1", 0), /must be a number/],
    [(writer) => writer.scalar("a", 1), /a step must be/],
    [(writer) => writer.scalar("a", 1, 2 ** 53), /a step must be/],
    [(writer) => writer.histogram("a", [1, "2"], 0), /at index 1/],
    [(writer) => writer.image("a", new Uint8Array(30), 0), /PNG/],
    [(writer) => writer.audio("a", new Uint8Array(50), 0), /WAV/],
    [(writer) => writer.hparams({ layers: [1] }), /"layers"/],
  ])("a bad value is refused, and nothing of it is written: %#", async (write, message) => {
    expect(
      await collect(readSummaries(await written((writer) => expect(write(writer)).rejects.toThrow(message)))),
    ).toEqual([]);
  });
});

test("a bad limit is the caller's error, not a warning about each file", async () => {
  await expect(loadScalars(files, { ...listening(), maxMessageBytes: -1 })).rejects.toThrow(/maxMessageBytes/);
  const options = { ...listening(), maxMessageBytes: -1, signal: AbortSignal.timeout(2000) };
  await expect(followLogDir(import.meta.dirname, options).next()).rejects.toThrow(/maxMessageBytes/);
});
