// A child message between a start tag and an end tag. TensorFlow has none, so its bundles leave this out.
import type { Message } from "@bufbuild/protobuf";
import { leave, type Reader, readTag, skip } from "../wire/reader.js";
import { afterVarint, type Writer, writeTag } from "../wire/writer.js";
import type { Codec } from "./codec.js";

export function readGroup<Shape extends Message>(r: Reader, tag: number, codec: Codec<Shape>, target?: Shape): Shape {
  // Finding the end first lets the loop that reads other messages read this one.
  const { pos, end } = r;
  r.end = skip(r, tag);
  r.pos = pos;
  r.depth++;
  const message = leave(r, end, codec.read(r, target));
  readTag(r);
  return message;
}

export function writeGroup<Shape extends Message>(w: Writer, tag: number, codec: Codec<Shape>, message: Shape): void {
  const before = w.pos;
  codec.write(w, tag, message);
  // A codec always writes a length, which a group does not have.
  const lengthAt = afterVarint(w.bytes, before);
  const bodyAt = afterVarint(w.bytes, lengthAt);
  w.bytes.copyWithin(lengthAt, bodyAt, w.pos);
  w.pos -= bodyAt - lengthAt;
  writeTag(w, tag + 1);
}
