import { FLAG_WORDING } from "../../src/cli/commands/cat/plain-rows.js";
import { CsvLineWriter } from "../../src/dataset/tables/csv-line-writer.js";
import { RowReader } from "../../src/dataset/tables/read.js";
import { writeRows } from "../../src/dataset/tables/write.js";
import { toExample } from "../../src/example/examples.js";
import { formatRow } from "../../src/example/rows/format-row.js";
import { RowLayout } from "../../src/example/rows/layout.js";
import { Example } from "../../src/gen/tensorflow/core/example/example_mini.js";
import { writeBatched } from "../../src/io/batch-writer.js";
import { collect, listening, memorySink, reusedChunks, utf8 } from "./helpers.js";

const messagesOf = ({ warnings }) => warnings.map(({ message }) => message);

export async function open(content, { format = "csv", isPipe = false, chunkSize = 1 << 16, kinds = {}, ...rest } = {}) {
  const bytes = typeof content === "string" ? utf8(content) : content;
  const file = { name: "in", source: { [Symbol.iterator]: () => reusedChunks(bytes, chunkSize) } };
  const wants = (name) => rest.features?.includes(name) ?? true;
  const options = listening({ ...FLAG_WORDING, wants, kinds: new Map(Object.entries(kinds)), ...rest });
  const reader = new RowReader([{ file, format, isPipe }], options);
  await reader.chooseKinds(() => {});
  return { reader, options };
}

export async function read(content, settings) {
  const { reader, options } = await open(content, settings);
  reader.checkCells(reader.encoder.columns);
  reader.checkFloats(reader.encoder.columns);
  const examples = (await collect(reader.payloads())).map((payload) => Example.fromBinary(payload));
  return { examples, rows: examples.map(formatRow), warnings: messagesOf(options) };
}

export async function copy(content, settings) {
  const { reader } = await open(content, settings);
  const names = reader.encoder.columns.map(({ name }) => name);
  const writer = new CsvLineWriter(names, { ...FLAG_WORDING, format: "csv" });
  return writer.header + Buffer.concat(await collect(reader.lines(writer)));
}

export async function write(rows, { format = "csv", ...rest } = {}) {
  const out = memorySink();
  const options = listening({ ...FLAG_WORDING, format, layout: new RowLayout(), ...rest });
  async function* examples() {
    for (const row of rows) yield row.$typeName ? row : toExample(row);
  }
  await writeBatched(out.sink, (writer) => writeRows(examples(), [writer], options));
  return { text: Buffer.from(out.bytes()).toString(), warnings: messagesOf(options) };
}
