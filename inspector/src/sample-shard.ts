import { base64Decode } from "@bufbuild/protobuf/wire";
import { Example } from "tfproto/mini/tensorflow";
import { RecordWriter, toExample } from "tfproto/tfrecord";
import { el } from "./dom.js";
import type { OpenFile } from "./files.js";

const SIZE = 64;
const SHAPES = ["triangle", "square", "pentagon", "hexagon"];

function drawPolygon(sides: number, hue: number, turn: number): Uint8Array {
  const canvas = el("canvas", { width: SIZE, height: SIZE });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = `hsl(${hue} 65% 52%)`;
  for (let corner = 0; corner < sides; corner++) {
    const angle = turn + (2 * Math.PI * corner) / sides;
    context.lineTo(SIZE / 2 + 28 * Math.cos(angle), SIZE / 2 + 28 * Math.sin(angle));
  }
  context.fill();
  // `toBlob` waits for idle time, which can be a second for each picture.
  return base64Decode(canvas.toDataURL().split(",")[1]);
}

/** Writes a gzip shard of labelled pictures, here in the browser. */
export async function makeShard(): Promise<OpenFile[]> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const source = new Response(readable).blob();
  const writer = new RecordWriter(writable, { compression: "gzip" });
  for (let id = 0; id < 30; id++) {
    const label = id % SHAPES.length;
    const [hue, turn] = [(id * 47) % 360, id / 5];
    const row = {
      id: BigInt(id),
      image: drawPolygon(label + 3, hue, turn),
      label: BigInt(label),
      name: SHAPES[label],
      pose: [hue, turn],
    };
    await writer.write(Example.toBinary(toExample(row)));
  }
  await writer.close();
  return [{ name: "shapes.tfrecord.gz", source: await source }];
}
