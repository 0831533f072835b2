// One shape for each kind of logged value, whichever form it was stored in.
import type { Value } from "@bufbuild/protobuf/wkt";
import { HParamsPluginData } from "../gen/tensorboard/plugins/hparams/plugin_data_decode.js";
import type { Summary_Value } from "../gen/tensorflow/core/framework/summary_decode.js";
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_decode.js";
import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import type { HistogramProto } from "../gen/xla/tsl/protobuf/histogram_decode.js";
import { structBox } from "../message/boxes.js";
import { dtypeName, layouts } from "../tensor/dtypes.js";
import { fromTensorProto, type TensorOptions } from "../tensor/from-proto.js";
import { windowOn } from "../wire/bytes.js";
import { checkElements, checkExpansion } from "./limits.js";

/** When and under what name a value was logged. */
export interface Point {
  tag: string;
  step: bigint;
  /** Seconds since 1970. */
  wallTime: number;
}

/** One point of a curve. */
export interface ScalarPoint extends Point {
  value: number;
}

/** One bar of a histogram. */
export interface Bucket {
  left: number;
  right: number;
  count: number;
}

/** An encoded sound. */
export interface Clip {
  data: Uint8Array;
  /** Such as `audio/wav`. */
  contentType: string;
  label: string;
}

/** What was logged, by kind. A value of another plugin is `other`, and is only in `raw`. */
export type SummaryContent =
  | { kind: "scalar"; value: number }
  | { kind: "histogram"; buckets: Bucket[] }
  /** `images` are encoded files, usually PNG. */
  | { kind: "image"; width: number; height: number; images: Uint8Array[] }
  | { kind: "audio"; clips: Clip[] }
  /** `values` is flat, and a `shape` of two dimensions is a table. */
  | { kind: "text"; shape: number[]; values: string[] }
  /** `hparams` has values only where `data` is a session's start. */
  | { kind: "hparams"; hparams: Record<string, unknown>; data: HParamsPluginData }
  | { kind: "other" };

/** A logged value of any kind. */
export type SummaryPoint = Point &
  SummaryContent & {
    /** The plugin that the tag's metadata names, or "" if it has none. */
    plugin: string;
    /** The value as it is stored. */
    raw: Summary_Value;
  };

const oneFloat = /*@__PURE__*/ windowOn(/*@__PURE__*/ new Uint8Array(4));
const utf8 = /*@__PURE__*/ new TextDecoder("utf-8", { ignoreBOM: true });

/** The value if it is a scalar, and otherwise undefined. Throws if its plugin says scalar and it is not one. */
export function scalarOf({ value: stored }: Summary_Value, plugin: string): number | undefined {
  if (stored.case === "simpleValue") return stored.value;
  if (stored.case !== "tensor" || plugin !== "scalars") return undefined;
  const { dtype, tensorContent, tensorShape } = stored.value;
  if (tensorShape?.dim.some(({ size }) => size !== 1n) || layouts[dtype]?.parts !== 1)
    throw new Error("it is not one real number");
  if (dtype !== DataType.DT_FLOAT || tensorContent.length !== 4) return Number(fromTensorProto(stored.value).data[0]);
  // Nearly every scalar has this form, and a typed array for each would double the time to load a log.
  oneFloat.bytes.set(tensorContent);
  return oneFloat.view.getFloat32(0, true);
}

/** As TensorBoard converts it: empty buckets at the ends are dropped, and the outer edges are the extremes. */
function bucketsOf({ bucket, bucketLimit, min, max }: HistogramProto, options: TensorOptions | undefined): Bucket[] {
  if (bucket.length !== bucketLimit.length)
    throw new Error(`it has ${bucket.length} counts for ${bucketLimit.length} edges`);
  checkElements(3 * bucket.length, 0, options);
  const first = bucket.findIndex((count) => count > 0);
  const last = bucket.findLastIndex((count) => count > 0);
  return bucket.slice(first, last + 1).map((count, i) => ({
    left: i === 0 ? min : bucketLimit[first + i - 1],
    right: first + i === last ? max : bucketLimit[first + i],
    count,
  }));
}

function tensorContent(proto: TensorProto, plugin: string, options: TensorOptions | undefined): SummaryContent {
  if (!["histograms", "images", "audio", "text"].includes(plugin)) return { kind: "other" };
  checkExpansion(proto, options);
  const tensor = fromTensorProto(proto, options);
  const { shape } = tensor;
  const isTable = (columns: number): boolean => shape.length === 2 && shape[1] === columns;
  if (tensor.dtype !== DataType.DT_STRING) {
    if (plugin === "histograms" && isTable(3) && layouts[tensor.dtype]?.parts === 1) {
      const at = (index: number): number => Number(tensor.data[index]);
      return {
        kind: "histogram",
        buckets: Array.from({ length: shape[0] }, (_, i) => ({
          left: at(3 * i),
          right: at(3 * i + 1),
          count: at(3 * i + 2),
        })),
      };
    }
  } else if (plugin === "text") {
    return { kind: "text", shape, values: tensor.data.map((bytes) => utf8.decode(bytes)) };
  } else if (plugin === "images" && tensor.data.length >= 2) {
    const [width, height, ...images] = tensor.data;
    return { kind: "image", width: Number(utf8.decode(width)), height: Number(utf8.decode(height)), images };
  } else if (plugin === "audio" && isTable(2)) {
    const { data } = tensor;
    return {
      kind: "audio",
      clips: Array.from({ length: shape[0] }, (_, i) => ({
        data: data[2 * i],
        contentType: "audio/wav",
        label: utf8.decode(data[2 * i + 1]),
      })),
    };
  }
  throw new Error(`it is ${dtypeName(tensor.dtype)} of shape [${shape}]`);
}

function plainValues(fields: Record<string, Value>): Record<string, unknown> {
  return structBox.unwrap({ $typeName: "google.protobuf.Struct", fields } as never);
}

/** Throws if the value is not laid out as its plugin defines. */
export function contentOf(value: Summary_Value, plugin: string, options: TensorOptions | undefined): SummaryContent {
  const scalar = scalarOf(value, plugin);
  if (scalar !== undefined) return { kind: "scalar", value: scalar };
  // The data is in the metadata. PyTorch writes no value beside it.
  if (plugin === "hparams" && value.metadata?.pluginData) {
    const data = HParamsPluginData.fromBinary(value.metadata.pluginData.content);
    return {
      kind: "hparams",
      hparams: plainValues(data.data.case === "sessionStartInfo" ? data.data.value.hparams : {}),
      data,
    };
  }
  const stored = value.value;
  switch (stored.case) {
    case "histo":
      return { kind: "histogram", buckets: bucketsOf(stored.value, options) };
    case "image":
      return {
        kind: "image",
        width: stored.value.width,
        height: stored.value.height,
        images: [stored.value.encodedImageString],
      };
    case "audio":
      return {
        kind: "audio",
        clips: [{ data: stored.value.encodedAudioString, contentType: stored.value.contentType, label: "" }],
      };
    case "tensor":
      return tensorContent(stored.value, plugin, options);
    default:
      return { kind: "other" };
  }
}
