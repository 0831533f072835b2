import { loadScalars, readSummaries } from "tfproto/events";
import { readTraces } from "tfproto/tfdbg";
import { buildIndex, readRecords } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { collect, fixtureFiles, reusedChunks, utf8 } from "../support/helpers.js";

/** The example in Git LFS's specification. */
const pointer = utf8(
  "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393\nsize 12345\n",
);
const name = "events.out.tfevents.1";
const file = { name, source: pointer };

test.each([
  ["records", () => collect(readRecords(file))],
  ["records in small chunks", () => collect(readRecords({ name, source: reusedChunks(pointer, 5) }))],
  ["records to recover", () => collect(readRecords(file, { recover: true }))],
  ["records to index", () => buildIndex(file)],
  ["a log", () => collect(readSummaries(file))],
  ["a folder's log", () => loadScalars([file])],
])("a pointer in place of %s is named", async (_, read) => {
  await expect(read()).rejects.toThrow(`${name}: this is a Git LFS pointer`);
});

test("a pointer in place of a dump's file is named", async () => {
  const files = fixtureFiles("tfdbg/full_tensor").map((part) =>
    part.name.endsWith(".graph_execution_traces") ? { ...part, source: pointer } : part,
  );
  await expect(collect(readTraces(files))).rejects.toThrow("graph_execution_traces: this is a Git LFS pointer");
});
