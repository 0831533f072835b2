import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Struct } from "@bufbuild/protobuf/wkt";
import { AudioPluginData, AudioPluginData_Encoding } from "../gen/tensorboard/plugins/audio/plugin_data_mini.js";
import { HParamsPluginData } from "../gen/tensorboard/plugins/hparams/plugin_data_mini.js";
import type { Summary_ValueSchema } from "../gen/tensorflow/core/framework/summary_pb.js";
import { DataType } from "../gen/tensorflow/core/framework/types_mini.js";
import { Event } from "../gen/tensorflow/core/util/event_mini.js";
import type { ByteSink } from "../io/sink.js";
import { structBox } from "../message/boxes.js";
import { type TensorInput, toTensorProto } from "../tensor/to-proto.js";
import { RecordWriter } from "../tfrecord/write.js";
import { asBytes, NO_BYTES } from "../wire/bytes.js";
import { describe } from "../wire/errors.js";
import { bucketRows } from "./histogram.js";
import { imageSize, isWav } from "./media.js";

/** Options for logging one value. */
export interface LogOptions {
  /** Seconds since 1970. Default: now. */
  wallTime?: number | undefined;
}

/** Options for logging a histogram. */
export interface HistogramOptions extends LogOptions {
  /** How many buckets of equal width. Default: 30. */
  buckets?: number | undefined;
}

function listOfFiles(files: Uint8Array | readonly Uint8Array[]): Uint8Array[] {
  return Array.isArray(files) ? files.map(asBytes) : [asBytes(files as Uint8Array)];
}

/**
 * Writes a TensorBoard log to a sink, which it owns. Each value goes to the sink at once, and its call resolves when
 * the sink has taken it. A step is a `bigint` or a safe integer. Once the sink has failed, every call rejects.
 */
export class EventWriter {
  readonly #records: RecordWriter;

  constructor(sink: ByteSink) {
    const header = Event.create({
      wallTime: Date.now() / 1000,
      what: { case: "fileVersion", value: "brain.Event:2" },
      sourceMetadata: { writer: "tfproto" },
    });
    this.#records = new RecordWriter(sink);
    // This only fills the buffer, so it cannot fail. The header goes out with the first value.
    void this.#records.write(Event.toBinary(header));
  }

  /** Logs a point of a curve, rounded to 32 bits as TensorBoard keeps it. */
  async scalar(tag: string, value: number, step: number | bigint, options?: LogOptions): Promise<void> {
    if (typeof value !== "number") throw new TypeError(`a scalar must be a number, got ${describe(value)}`);
    await this.#log({ tag, value: { case: "simpleValue", value: Math.fround(value) } }, step, options);
  }

  /** Logs the distribution of raw values. A NaN or an infinity spreads to the edges, as in TensorFlow. */
  async histogram(
    tag: string,
    values: ArrayLike<number>,
    step: number | bigint,
    options?: HistogramOptions,
  ): Promise<void> {
    const buckets = options?.buckets ?? 30;
    await this.#logTensor(tag, "histograms", { shape: [buckets, 3], data: bucketRows(values, buckets) }, step, options);
  }

  /** Logs a PNG or JPEG file, or several. */
  async image(
    tag: string,
    png: Uint8Array | readonly Uint8Array[],
    step: number | bigint,
    options?: LogOptions,
  ): Promise<void> {
    const images = listOfFiles(png);
    const [size = [0, 0]] = images.map(imageSize);
    await this.#logTensor(tag, "images", { data: [...size.map(String), ...images] }, step, options);
  }

  /** Logs a WAV file, or several. */
  async audio(
    tag: string,
    wav: Uint8Array | readonly Uint8Array[],
    step: number | bigint,
    options?: LogOptions,
  ): Promise<void> {
    const clips = listOfFiles(wav);
    if (!clips.every(isWav)) throw new TypeError("audio must be the bytes of a WAV file");
    const tensor = { dtype: DataType.DT_STRING, shape: [clips.length, 2], data: clips.flatMap((clip) => [clip, ""]) };
    const content = AudioPluginData.toBinary(AudioPluginData.create({ encoding: AudioPluginData_Encoding.WAV }));
    await this.#logTensor(tag, "audio", tensor, step, options, content);
  }

  /** Logs Markdown: one text, a list, or a table as a list of rows. */
  async text(
    tag: string,
    text: string | readonly string[] | readonly (readonly string[])[],
    step: number | bigint,
    options?: LogOptions,
  ): Promise<void> {
    await this.#logTensor(tag, "text", { dtype: DataType.DT_STRING, data: text }, step, options);
  }

  /** Logs the run's hyperparameters. TensorBoard shows them beside the run's scalars. */
  async hparams(hparams: Readonly<Record<string, string | number | boolean>>, options?: LogOptions): Promise<void> {
    const { fields } = structBox.wrap<Struct>(hparams, { $typeName: "google.protobuf.Struct", fields: {} });
    for (const [name, value] of Object.entries(hparams)) {
      if (typeof value === "object")
        throw new TypeError(`hparam ${JSON.stringify(name)} must be a string, number or boolean`);
    }
    const start = { hparams: fields, startTimeSecs: options?.wallTime ?? Date.now() / 1000 };
    const content = HParamsPluginData.toBinary(
      HParamsPluginData.create({ data: { case: "sessionStartInfo", value: start } }),
    );
    await this.#logTensor("_hparams_/session_start_info", "hparams", { data: 0 }, 0, options, content);
  }

  /** Waits until the sink has taken every value so far, also those whose calls were not awaited. */
  flush(): Promise<void> {
    return this.#records.flush();
  }

  /** Writes what remains, and ends the sink. */
  close(): Promise<void> {
    return this.#records.close();
  }

  #logTensor(
    tag: string,
    pluginName: string,
    tensor: TensorInput,
    step: number | bigint,
    options: LogOptions | undefined,
    content: Uint8Array = NO_BYTES,
  ): Promise<void> {
    const metadata = { pluginData: { pluginName, content } };
    return this.#log({ tag, metadata, value: { case: "tensor", value: toTensorProto(tensor) } }, step, options);
  }

  async #log(
    value: MessageInitShape<typeof Summary_ValueSchema>,
    step: number | bigint,
    options: LogOptions | undefined,
  ): Promise<void> {
    if (typeof step !== "bigint" && !Number.isSafeInteger(step))
      throw new TypeError(`a step must be a bigint or a safe integer, got ${describe(step)}`);
    if (!value.tag) throw new TypeError(`a tag must be text that is not empty, got ${describe(value.tag)}`);
    const wallTime = options?.wallTime ?? Date.now() / 1000;
    const event = Event.create({ wallTime, step: BigInt(step), what: { case: "summary", value: { value: [value] } } });
    // Nothing is kept for later: training may now compute for minutes, and let no timer run.
    await Promise.all([this.#records.write(Event.toBinary(event)), this.#records.flush()]);
  }
}
