import { firstNonFinite, listDumps, readTraces } from "tfproto/tfdbg";
import { describe, expect, test } from "vitest";
import { changed, eventsChanged } from "../support/dumps.js";
import { collect, fixtureFiles, listening } from "../support/helpers.js";

const dump = fixtureFiles("tfdbg/full_health");
const HEADER_BYTES = 12;
const FRAMING_BYTES = 16;

/** The dump with a byte changed in one record, at an offset from that record's start. */
const damaged = (files, part, record, offset = HEADER_BYTES) =>
  changed(files, part, (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    let start = 0;
    for (let passed = 0; passed < record; passed++) start += view.getUint32(start, true) + FRAMING_BYTES;
    return bytes.with(start + offset, ~bytes[start + offset]);
  });

describe("with recover", () => {
  const recovering = () => Object.assign(listening(), { recover: true });

  test("the traces around a damaged one are read, and the gap is not taken for a full buffer", async () => {
    const unnumbered = (traces) => traces.map(({ traceIndex: _, ...trace }) => trace);
    const all = await collect(readTraces(dump));
    const files = await damaged(dump, "graph_execution_traces", 0);
    const options = recovering();
    expect(unnumbered(await collect(readTraces(files, options)))).toEqual(unnumbered(all.slice(1)));
    expect(options.warnings).toMatchObject([{ code: "skipped-bytes" }]);
    await expect(collect(readTraces(files))).rejects.toMatchObject({ code: "bad-checksum" });
  });

  test.each(["graphs", "stack_frames", "execution"])("the first NaN is found past damage in %s", async (part) => {
    expect(await firstNonFinite(await damaged(dump, part, 0), recovering())).toMatchObject({ opName: "Log", nan: 2 });
  });

  test("a frame never takes its line from the file after its own", async () => {
    // The program's file comes third, between files that would pass for it.
    const withOthers = await eventsChanged(dump, "source_files", ([program]) => {
      const value = { ...program.what.value, filePath: "other.py" };
      const other = { ...program, what: { ...program.what, value } };
      return [other, other, program, other];
    });
    const files = await eventsChanged(withOthers, "stack_frames", (events) => {
      for (const { what } of events) what.value.fileLineCol.fileIndex = what.value.fileLineCol.fileIndex ? 9 : 2;
      return events;
    });
    const sourceWith = async (...where) =>
      (await firstNonFinite(await damaged(files, "source_files", ...where), recovering())).source;
    expect(await sourceWith(1)).toMatchObject({ file: "nan_model.py", line: 12 });
    expect(await sourceWith(3)).toMatchObject({ file: "nan_model.py", line: 12 });
    expect(await sourceWith(2)).toBeNull();
    // Damage to a header hides how many files were lost.
    expect(await sourceWith(1, 0)).toBeNull();
  });
});

test("a host whose run cannot be told is not left out in silence", async () => {
  const files = await damaged(fixtureFiles("tfdbg_runs/two_hosts"), "metadata", 0);
  await expect(listDumps(files)).rejects.toMatchObject({ code: "unreadable-file" });
  expect(await listDumps(files, listening())).toHaveLength(2);
});
