// Compiled, strictly, against the installed package.
import { toBinary } from "@bufbuild/protobuf";
import { DecodeError, enumOrDefault, fromSchema, merge, readDelimitedStream } from "tfproto";
import { loadScalars } from "tfproto/events";
import { listFunctions, readModel } from "tfproto/graph";
import { DataType as MiniDataType, TensorProto as MiniTensorProto } from "tfproto/mini/tensorflow";
import { fromTensorProto, toTensorProto } from "tfproto/tensor";
import { DataType, Example, FunctionDef, TensorProto, TensorProtoSchema } from "tfproto/tensorflow";
import { fromExample, readColumns } from "tfproto/tfrecord";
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
  for await (const op of readDelimitedStream(OpMetadata, blob)) op.sourceLine satisfies number;
  // @ts-expect-error a message of another type
  merge(FunctionDef, FunctionDef.create(), OpMetadata.create());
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
