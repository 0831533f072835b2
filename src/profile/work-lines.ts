// A device's plane shows the same time on several lines: by step, by program, by op and by kernel. Only one view counts.
import type { XLine, XPlane } from "../gen/tsl/profiler/protobuf/xplane_decode.js";

/** The views of all of a device's work, the finest first. */
const VIEWS = [/^(XLA|Sparse Core) Ops$/, /^(Framework|TensorFlow) Ops$/, /^(XLA|Sparse Core) Modules$/];
/** Lines that group the work, run beside it, or only measure it. */
const ANNOTATIONS =
  /^((Sparse Core )?Steps|(Framework|TensorFlow) Name Scope|Source code|Launch Stats|Async XLA Ops|XLA TraceMe|_counters_)$/;

/** The profiler numbers the lines that it derives from others within this range. */
const FIRST_DERIVED_ID = 0xdeadbeefn;
const DERIVED_IDS = 512n;

function isStream({ id, name }: XLine): boolean {
  const isDerived = BigInt.asUintN(32, id - FIRST_DERIVED_ID) < DERIVED_IDS;
  return !isDerived && !ANNOTATIONS.test(name) && !VIEWS.some((view) => view.test(name));
}

/** The lines that hold all of a device's busy time, once: a GPU's streams, or a TPU's instructions. */
export function workLines(device: XPlane): XLine[] {
  const lines = device.lines.filter(({ events }) => events.length > 0);
  const streams = lines.filter(isStream);
  const views = VIEWS.map((view) => lines.filter(({ name }) => view.test(name)));
  // A TPU has no streams. Its other lines, such as those of sync flags, overlap its instructions.
  const choices = device.name.startsWith("/device:TPU:") ? [...views, streams] : [streams, ...views];
  return choices.find((choice) => choice.length > 0) ?? [];
}
