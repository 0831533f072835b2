// A TFRecord shard as a table, a page at a time.
import type { Inspection } from "tfproto/inspect";
import { Example, SequenceExample } from "tfproto/mini/tensorflow";
import { type FeatureValues, fromExample, fromSequenceExample, readRecords } from "tfproto/tfrecord";
import { button, type Child, counted, el, muted } from "../dom.js";
import { type OpenFile, paced } from "../files.js";
import { Job } from "../job.js";
import { Pager, skipping } from "../pager.js";
import { picture } from "../picture.js";
import { table } from "../table.js";

const PAGE_SIZE = 20;
const SHOWN_VALUES = 6;
const SHOWN_BYTES = 120;
const FRAMING_BYTES = 16;

function valueCell(value: FeatureValues[number], name: string): Child {
  if (typeof value === "number") return Number(value.toPrecision(6));
  if (typeof value === "bigint") return value;
  // `stream` holds back a character that the cut splits.
  const text = new TextDecoder().decode(value.subarray(0, SHOWN_BYTES), { stream: value.length > SHOWN_BYTES });
  const isText = !/[^\P{Cc}\t\n\r]|\ufffd/u.test(text);
  return (
    picture(value, name) ??
    (isText ? `${text}${value.length > SHOWN_BYTES ? "…" : ""}` : muted(counted(value.length, "byte")))
  );
}

function listCell(values: FeatureValues[number][], name: string): HTMLElement {
  const cells = values.slice(0, SHOWN_VALUES).flatMap((value, i) => [i > 0 && ", ", valueCell(value, name)]);
  return el("div", {}, ...cells, values.length > SHOWN_VALUES && muted(` … ${values.length} in all`));
}

function cellsOf(type: string | null, payload: Uint8Array): Map<string, Child> {
  if (type === null) return new Map([["payload", valueCell(payload, "payload")]]);
  const { context, featureLists } =
    type === Example.typeName
      ? { context: fromExample(Example.fromBinary(payload)), featureLists: {} }
      : fromSequenceExample(SequenceExample.fromBinary(payload));
  const stepsCell = (steps: FeatureValues[], name: string): HTMLElement =>
    el("div", {}, ...steps.slice(0, 3).map((step) => listCell(step, name)), muted(counted(steps.length, "step")));
  return new Map([
    ...Object.entries(context).map(([name, values]) => [name, listCell(values, name)] as const),
    ...Object.entries<FeatureValues[]>(featureLists).map(
      ([name, steps]) => [`${name} (sequence)`, stepsCell(steps, name)] as const,
    ),
  ]);
}

function drawPage(type: string | null, payloads: Uint8Array[], start: number): HTMLElement {
  const rows = payloads.map((payload) => {
    try {
      return cellsOf(type, payload);
    } catch (error) {
      return new Map<string, Child>([["(not readable)", (error as Error).message]]);
    }
  });
  const names = [...new Set(rows.flatMap((row) => [...row.keys()]))].sort();
  return table(
    ["#", ...names],
    rows.map((row, i) => [muted(start + i), ...names.map((name) => row.get(name))]),
  );
}

export async function show(parent: Job, file: OpenFile, found: Inspection): Promise<void> {
  const job = new Job(parent);
  parent.add(job.root);
  /** Where each page starts in an uncompressed file, as far as the count has come. */
  const pageOffsets = [0];
  const pager = new Pager<Uint8Array>(job, {
    pageSize: PAGE_SIZE,
    draw: (payloads, start) => drawPage(found.type, payloads, start),
    from(start, signal) {
      const page = found.compression === "none" ? Math.min(start / PAGE_SIZE, pageOffsets.length - 1) : 0;
      const rest = paced({ ...file, source: file.source.slice(pageOffsets[page], file.source.size) }, signal);
      // The count reports any damage, with its true offset.
      return skipping(start - page * PAGE_SIZE, readRecords(rest, { recover: true, compression: found.compression }));
    },
  });
  const asMessages = async (): Promise<void> => {
    job.stop();
    job.root.remove();
    await (await import("./messages.js")).show(parent, file, found);
  };
  job.add(
    found.type === null &&
      el(
        "p",
        {},
        button("Pick a message type for these records", () => asMessages().catch(parent.fail)),
      ),
    pager.root,
  );
  await pager.show(0);

  let count = 0;
  let offset = 0;
  const onWarning = (warning: { message: string; end?: number | undefined }): void => {
    offset = warning.end ?? offset;
    job.warn({ message: `Damaged: ${warning.message}` });
  };
  const isWhole = await job.read("Counting and checking records", [file], async ([source], signal) => {
    for await (const { length } of readRecords(source, { recover: true, onWarning, signal })) {
      if (count % PAGE_SIZE === 0) pageOffsets[count / PAGE_SIZE] = offset;
      offset += length + FRAMING_BYTES;
      if (++count % 4096 === 0) pager.setTotal(count, false);
    }
    return true;
  });
  pager.setTotal(count, isWhole === true);
}
