// Dumps that differ from TensorFlow's own in one way.
import { DebugEvent } from "tfproto/mini/tensorflow";
import { toTensorProto } from "tfproto/tensor";
import { readMessages } from "tfproto/tfrecord";
import { collect, fixtureFiles } from "./helpers.js";
import { recordFile } from "./records.js";

/** A dump with the bytes of one of its files changed. */
export const changed = (files, part, change) =>
  Promise.all(
    files.map(async (file) => (file.name.endsWith(`.${part}`) ? { ...file, source: await change(file.source) } : file)),
  );

export const eventsChanged = (files, part, change) =>
  changed(files, part, async (source) =>
    recordFile(change(await collect(readMessages(DebugEvent, source))).map((event) => DebugEvent.toBinary(event))),
  );

/** A FULL_TENSOR dump with no eager ops, in which the op `Log` gives each of these numbers in turn. */
export async function dumpOfValues(values) {
  const files = await eventsChanged(fixtureFiles("tfdbg/full_tensor"), "execution", () => []);
  return eventsChanged(files, "graph_execution_traces", (events) => {
    const { what } = events.find((event) => event.what.value.opName === "Log");
    return values.map((data, i) => {
      const value = { ...what.value, tensorProto: toTensorProto({ data }) };
      return DebugEvent.create({ wallTime: 1 + i, what: { ...what, value } });
    });
  });
}
