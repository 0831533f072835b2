import { type Deliver, partOfValue, splitAtRandom } from "../../../dataset/split.js";
import { type FeatureReader, featureReader, MissingFeatureError } from "../../../example/one-feature.js";
import { labelOf } from "../../../example/spec.js";
import type { Feature } from "../../../gen/tensorflow/core/example/feature_decode.js";
import type { NamedSource } from "../../../io/source.js";
import type { Compression } from "../../../io/zlib/inflate.js";
import { readRecords } from "../../../tfrecord/read.js";
import { addRecord } from "../../../tfrecord/write.js";
import { DecodeError, locate } from "../../../wire/errors.js";
import { heapBudget } from "../../heap.js";
import { openInputs } from "../../inputs.js";
import { namedFormat } from "../../named-format.js";
import { STDOUT } from "../../output.js";
import { protectInputs } from "../../overwrite.js";
import { onWarning, printNote, showProgress, UsageError } from "../../report.js";
import { randomFor } from "../../seed.js";
import { inTurn, outputPaths, withOutputs } from "../../several-outputs.js";
import { didYouMean } from "../../suggest.js";
import { plural } from "../../table.js";
import type { Part } from "./part.js";

interface Options {
  into: Part[];
  seed?: number;
  by?: string;
  partial?: boolean;
  compression?: Compression;
}

/** Which record was read last. */
interface Place {
  file: string;
  index: number;
}

function namesOtherFormat(name: string): boolean {
  return (namedFormat(name) ?? "tfrecord") !== "tfrecord";
}

function outputName({ name }: Part): string {
  if (namesOtherFormat(name)) {
    throw new UsageError(`${name}: split writes only TFRecord files; name it .tfrecord, and convert it with cat`);
  }
  return name === STDOUT ? "/dev/stdout" : name;
}

async function* payloadsOf(files: NamedSource[], place: Place): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for (const [i, file] of files.entries()) {
    const progress = (): string => `[${i + 1}/${files.length}] ${file.name}: ${(bytes / 1e6).toFixed(0)} MB in all`;
    place.file = file.name;
    place.index = 0;
    try {
      for await (const payload of readRecords(file)) {
        yield payload;
        place.index++;
        bytes += payload.length;
        showProgress(progress);
      }
    } catch (cause) {
      if (!(cause instanceof DecodeError) || place.index > 0 || !namesOtherFormat(file.name)) throw cause;
      throw new UsageError(
        `${file.name}: split reads only TFRecord files; convert it first, with cat -o NAME.tfrecord`,
        { cause },
      );
    }
  }
}

function featureOf(read: FeatureReader, payload: Uint8Array, { file, index }: Place): Feature {
  try {
    return read(payload);
  } catch (cause) {
    if (!(cause instanceof MissingFeatureError)) throw locate(cause, { file, index });
    const { feature, known } = cause;
    throw new Error(`${file}: record ${index} has no ${labelOf(feature)}${didYouMean(feature, known)}`, { cause });
  }
}

function report(parts: Part[], counts: number[], by: string | undefined): void {
  const total = counts.reduce((sum, count) => sum + count);
  for (const [i, { name }] of parts.entries()) {
    if (counts[i] > 0)
      printNote(`${name}: ${plural(counts[i], "record")} (${((100 * counts[i]) / total).toFixed(1)}%)`);
    else {
      const cause = by === undefined || total === 0 ? `there are ${total} in all` : `no value of ${by} fell to it`;
      onWarning({ message: `${name}: this part has no records, because ${cause}` });
    }
  }
}

export async function run(patterns: string[], { into: parts, seed, by, partial, compression }: Options): Promise<void> {
  if (parts.length < 2) throw new UsageError("give --into once for each part, and at least twice");
  const names = parts.map(outputName);
  const random = randomFor(seed);
  const files = await openInputs(patterns, partial);
  protectInputs(names.flatMap(outputPaths), files);

  const whole = parts.reduce((sum, { weight }) => sum + weight, 0);
  const shares = parts.map(({ weight }) => weight / whole);
  const counts = parts.map(() => 0);
  await withOutputs(names, compression, async (writers) => {
    const outputs = writers.map(inTurn);
    const deliver: Deliver = (part, payload) => {
      counts[part]++;
      return addRecord(outputs[part](), payload);
    };
    const place = { file: "", index: 0 };
    const payloads = payloadsOf(files, place);
    if (by === undefined) return splitAtRandom(payloads, shares, random, deliver);
    const read = featureReader(by, heapBudget());
    for await (const payload of payloads) {
      await deliver(partOfValue(featureOf(read, payload, place), shares, random.seed), payload);
    }
  });
  report(parts, counts, by);
  if (seed === undefined) printNote(`to make this split again, give --seed ${random.seed}`);
}
