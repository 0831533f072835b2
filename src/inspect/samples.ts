// Takes the first records or frames of a file, to judge it by.
import type { Sample } from "../fit/fit.js";
import { readerOn } from "../fit/survey.js";
import { ChunkBuffer } from "../io/chunk-buffer.js";
import { copyPayload, records } from "../tfrecord/find-records.js";
import { DecodeError } from "../wire/errors.js";

/** Shows the first `size` bytes of the file, or all that it has. The view is valid until the next look. */
export type Look = (size: number) => Promise<Uint8Array>;

const MAX_SAMPLES = 64;

export function intactRecords(head: Uint8Array): Sample[] {
  const buffer = new ChunkBuffer();
  const framing = records({ recover: true }, undefined, copyPayload);
  buffer.feed(head);
  const samples: Sample[] = [];
  while (samples.length < MAX_SAMPLES) {
    const bytes = framing.last(buffer);
    if (!bytes) break;
    samples.push({ bytes });
  }
  return samples;
}

/** The intact records in the first `size` bytes. While damage leaves none, it looks further, up to `maxSize`. */
export async function sampleRecords(look: Look, size: number, maxSize: number): Promise<Sample[]> {
  const head = await look(size);
  const samples = intactRecords(head);
  if (samples.length > 0 || head.length < size || size >= maxSize) return samples;
  return sampleRecords(look, Math.min(4 * size, maxSize), maxSize);
}

/** The first whole frames, or none if the head is no delimited stream. One that its end cuts short is no fault. */
export function sampleFrames(head: Uint8Array): Sample[] {
  const frames: Sample[] = [];
  try {
    for (const r = readerOn(head); r.pos < r.end; ) {
      const start = r.take(r.length());
      if (frames.length < MAX_SAMPLES) frames.push({ bytes: head.subarray(start, r.pos) });
    }
  } catch (error) {
    if (!(error instanceof DecodeError) || error.code !== "truncated") return [];
  }
  return frames;
}
