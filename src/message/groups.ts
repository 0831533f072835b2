// A child message between a start tag and an end tag. TensorFlow has none, so its bundles leave this out.
import type { Message } from "@bufbuild/protobuf";
import { type Reader, skip } from "../wire/reader.js";
import type { Writer } from "../wire/writer.js";
import type { Codec, Decoder } from "./codec.js";

export function readGroup<Shape extends Message>(
  r: Reader,
  tag: number,
  read: Decoder<Shape>["read"],
  target?: Shape,
): Shape {
  // Finding the end first lets the loop that reads other messages read this one.
  const { pos } = r;
  const length = skip(r, tag) - pos;
  r.pos = pos;
  const message = read(r, target, length);
  r.tag();
  return message;
}

/** The position after the varint at `pos`. */
function afterVarint(bytes: Uint8Array, pos: number): number {
  while (bytes[pos++] >= 0x80);
  return pos;
}

export function writeGroup<Shape extends Message>(w: Writer, tag: number, codec: Codec<Shape>, message: Shape): void {
  const before = w.pos;
  codec.write(w, tag, message);
  // A codec always writes a length, which a group does not have.
  const lengthAt = afterVarint(w.bytes, before);
  const bodyAt = afterVarint(w.bytes, lengthAt);
  w.bytes.copyWithin(lengthAt, bodyAt, w.pos);
  w.pos -= bodyAt - lengthAt;
  w.tag(tag + 1);
}
