import type { Ending, Inflated, Inflater, ZlibFormat } from "./contract.js";

/** Inflates until its stream ends. */
export interface MemberInflater {
  /** `unused` counts the bytes that lie after the end of the stream. */
  push(bytes: Uint8Array): Promise<Inflated & { unused: number }>;
  close(): void;
}

const PADDING = /*@__PURE__*/ Uint8Array.of(0);

/** zlib's words for the ways in which a stream's first bytes can be wrong. */
const BAD_HEADER = ["incorrect header check", "unknown compression method", "invalid window size"];

export function mayStartStream(format: ZlibFormat, byte: number): boolean {
  return format === "gzip" ? byte === 0x1f : (byte & 0x8f) === 8;
}

/**
 * An inflater does not say how far it has got, so it is given a byte of padding. One whose stream is whole leaves
 * that unused. One that holds a single byte has waited for a second before it judges the header.
 */
async function findEnding(member: MemberInflater, format: ZlibFormat, lastByte: number): Promise<Ending> {
  const { unused, damage } = await member.push(PADDING);
  if (!damage) return unused > 0 ? "whole" : "cut";
  return BAD_HEADER.includes(damage.message) && !mayStartStream(format, lastByte) ? "stray-byte" : "cut";
}

/** Inflates every gzip member or zlib stream of a file. Zero bytes may pad them. */
export function everyMember(format: ZlibFormat, createMember: (format: ZlibFormat) => MemberInflater): Inflater {
  let member: MemberInflater | undefined = createMember(format);
  let lastByte = 0;
  let isDamaged = false;
  return {
    async push(bytes) {
      const output: Uint8Array[] = [];
      lastByte = bytes.at(-1) ?? lastByte;
      for (let rest = bytes; rest.length > 0; ) {
        if (!member) {
          const start = rest.findIndex((byte) => byte !== 0);
          if (start < 0) break;
          rest = rest.subarray(start);
          member = createMember(format);
        }
        const step = await member.push(rest);
        output.push(...step.output);
        if (!step.damage && step.unused === 0) break;
        member.close();
        member = undefined;
        isDamaged = step.damage !== undefined;
        if (isDamaged) return { output, damage: step.damage };
        rest = rest.subarray(rest.length - step.unused);
      }
      return { output };
    },
    async end() {
      if (!member) return isDamaged ? "damaged" : "whole";
      const ending = await findEnding(member, format, lastByte);
      member.close();
      return ending;
    },
  };
}
