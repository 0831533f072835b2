// Compiled, strictly, against the installed package.

import { toBinary } from "@bufbuild/protobuf";
import {
  cloneFrom,
  DecodeError,
  DelimitedDecoderStream,
  DelimitedEncoderStream,
  enumOrDefault,
  type MessageClass,
  merge,
  readDelimitedStream,
  writeDelimitedStream,
} from "tfproto";
import { OpMetadata as DecodeOpMetadata } from "tfproto/decode/xla";
import { loadScalars } from "tfproto/events";
import { listFunctions, readModel } from "tfproto/graph";
import { DataType as MiniDataType, TensorProto as MiniTensorProto } from "tfproto/mini/tensorflow";
import { fromSchema } from "tfproto/schema";
import { TensorProtoSchema } from "tfproto/schema/tensorflow";
import { fromTensorProto, toTensorProto } from "tfproto/tensor";
import { DataType, Example, FunctionDef, TensorProto } from "tfproto/tensorflow";
import { fromExample, readColumns, toExample, toSequenceExample } from "tfproto/tfrecord";
import { OpMetadata } from "tfproto/xla";
import { PredictRequestSchema } from "./gen/predict_pb.js";

const tensor: TensorProto = MiniTensorProto.create({ dtype: MiniDataType.DT_INT64, int64Val: [7n] });
const PredictRequest = fromSchema(PredictRequestSchema);
const request = PredictRequest.fromBinary(
  toBinary(PredictRequestSchema, PredictRequest.create({ inputs: { x: tensor } })),
);
const read = fromTensorProto(request.inputs.x);
const first: bigint | undefined = read.dtype === DataType.DT_INT64 ? read.data[0] : undefined;
console.log(`${first} ${PredictRequestSchema.field.inputs.message === TensorProtoSchema}`);

export async function typesOnly(blob: Blob, files: FileList): Promise<unknown[]> {
  const dtype: DataType = enumOrDefault(DataType, tensor.dtype);
  const row: { id: bigint; xy: number[] } = fromExample(Example.create(), {
    id: { kind: "int64" },
    xy: { kind: "float", length: 2 },
  });
  for await (const { columns } of readColumns(blob, { ids: { kind: "int64", length: "variable" } }))
    columns.ids.values satisfies BigInt64Array;
  for await (const { columns } of readColumns([blob, blob], { label: { kind: "int32" } }, { shuffle: { buffer: 9 } }))
    columns.label satisfies Int32Array;
  for await (const op of readDelimitedStream(OpMetadata, blob)) op.sourceLine satisfies number;
  // @ts-expect-error a message of another type
  merge(FunctionDef, FunctionDef.create(), OpMetadata.create());
  TensorProto.toJson(tensor).int64Val satisfies string[] | undefined;
  // @ts-expect-error other keys have no type
  TensorProto.toJson(tensor, { useProtoFieldName: true }).int64Val;
  const anyClass: MessageClass<TensorProto> = TensorProto;
  anyClass.toJson(tensor);
  // @ts-expect-error a mini class has no JSON
  MiniTensorProto.toJson(tensor);
  return [
    dtype,
    row,
    DecodeError,
    toTensorProto(read),
    await loadScalars(files),
    listFunctions(await readModel(files)),
    new Blob([TensorProto.toBinary(tensor)]),
  ];
}

export function narrowed(value: unknown, either: OpMetadata | FunctionDef): unknown[] {
  if (value instanceof DecodeOpMetadata) return [value.sourceLine satisfies number];
  if (value instanceof MiniTensorProto) return value.floatVal;
  if (either instanceof OpMetadata) return either.profileType;
  return either instanceof FunctionDef ? either.nodeDef : [];
}

interface Row {
  id: bigint;
  xy: number[];
  label?: string;
}

export function byHand(row: Row, fn: FunctionDef): Example {
  merge(FunctionDef, fn, { nodeDef: [{ name: "x" }] });
  cloneFrom(FunctionDef, fn, { signature: { name: "f" } });
  // @ts-expect-error a field of another message
  merge(FunctionDef, fn, { opName: "x" });
  // @ts-expect-error a 64-bit field takes a bigint
  OpMetadata.create({ sizeOfGeneratedCodeInBytes: 7 });
  toSequenceExample({ context: row, featureLists: { steps: [[1], [2]] } });
  // @ts-expect-error features do not nest
  toExample({ row });
  return toExample(row);
}

export async function streams(response: Response, handle: FileSystemFileHandle, ops: OpMetadata[]): Promise<void> {
  await writeDelimitedStream(OpMetadata, ops, new CompressionStream("gzip").writable);
  await writeDelimitedStream(OpMetadata, ops, await handle.createWritable());
  // @ts-expect-error a decode class cannot write
  await writeDelimitedStream(DecodeOpMetadata, ops, await handle.createWritable());
  await response.body
    ?.pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new DelimitedDecoderStream(DecodeOpMetadata))
    .pipeThrough(new DelimitedEncoderStream(OpMetadata))
    .pipeThrough(new CompressionStream("gzip"))
    .pipeTo(await handle.createWritable());
}
