// Finds the sound records of a damaged file.
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import type { Warning } from "../io/warning.js";
import { plural } from "../text/words.js";
import type { DecodeErrorCode } from "../wire/errors.js";
import { type FindRecord, FRAMING_BYTES, HEADER_BYTES, isHeader, isPayloadIntact, payloadSize } from "./layout.js";

/** Checking payloads that prove bad may cost this many times the input, which keeps crafted headers linear. */
const WASTE_FACTOR = 8;
/** How much to gather at a time while looking for a header. */
const SCAN_BYTES = 1 << 14;

/** A run of bytes that is being skipped. */
interface Gap {
  readonly offset: number;
  readonly reason: DecodeErrorCode;
  /** Undefined once anything but a whole record has been skipped. */
  records: number | undefined;
}

/** Why no sound record starts at the buffer's position. */
function faultAt(buffer: ChunkBuffer, maxBytes: number): DecodeErrorCode {
  if (buffer.available < HEADER_BYTES) return "truncated";
  if (!isHeader(buffer.view, buffer.pos)) return "bad-checksum";
  const size = payloadSize(buffer.view, buffer.pos);
  if (size > maxBytes) return "too-large";
  return buffer.available < size + FRAMING_BYTES ? "truncated" : "bad-checksum";
}

function warningOf(gap: Gap, end: number, maxBytes: number): Warning {
  const range = `${plural(end - gap.offset, "unreadable byte")}, from byte ${gap.offset} to ${end}`;
  const cause = gap.reason === "too-large" ? `, where a record exceeds maxMessageBytes (${maxBytes})` : "";
  return { code: "skipped-bytes", message: `skipped ${range}${cause}`, ...gap, end };
}

export function recoveringFinder(maxBytes: number, onSkipped: (warning: Warning) => void): FindRecord {
  let gap: Gap | undefined;
  let wasted = 0;
  /** The offset of the record that failed its check last, so that waiting for bytes does not repeat the check. */
  let knownBad = -1;
  const skip = (buffer: ChunkBuffer, count: number, isRecord = false): void => {
    gap ??= { offset: buffer.offset, reason: faultAt(buffer, maxBytes), records: 0 };
    gap.records = isRecord && gap.records !== undefined ? gap.records + 1 : undefined;
    buffer.pos += count;
  };
  const report = ({ offset }: ChunkBuffer): void => {
    if (gap) onSkipped(warningOf(gap, offset, maxBytes));
    gap = undefined;
  };
  const isIntact = (buffer: ChunkBuffer, size: number): boolean => {
    if (buffer.offset === knownBad || wasted + size > WASTE_FACTOR * (buffer.offset + buffer.available)) return false;
    if (isPayloadIntact(buffer.view, buffer.pos, size)) return true;
    knownBad = buffer.offset;
    wasted += size;
    return false;
  };

  return (buffer, ended) => {
    while (buffer.has(HEADER_BYTES)) {
      const { view } = buffer;
      const size = payloadSize(view, buffer.pos);
      const whole = size + FRAMING_BYTES;
      if (size <= maxBytes && isHeader(view, buffer.pos)) {
        if (buffer.has(whole) && isIntact(buffer, size)) {
          report(buffer);
          return whole;
        }
        const isFollowed = buffer.has(whole + HEADER_BYTES);
        if (!isFollowed && !ended) return -1;
        // If the next record starts where this one says, only its payload is bad, and records nested in it
        // are not the file's. Otherwise bytes were lost, and the next record may start anywhere.
        if (isFollowed ? isHeader(buffer.view, buffer.pos + whole) : buffer.available === whole) {
          skip(buffer, whole, true);
          continue;
        }
      }
      skip(buffer, 1);
      if (buffer.end - buffer.pos < HEADER_BYTES) buffer.has(Math.min(buffer.available, SCAN_BYTES));
    }
    if (ended) {
      if (buffer.available > 0) skip(buffer, buffer.available);
      report(buffer);
    }
    return -1;
  };
}
