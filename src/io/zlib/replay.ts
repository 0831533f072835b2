// Node's zlib drops all the output of the call that meets damage, and has no way to go back. So that no good
// record is lost, a second inflater is given the same input, and repeats the failed call with more care.
import type { RangeReader } from "../range.js";
import { type Inflated, type Inflater, outputSize } from "./contract.js";

export interface Inflaters {
  createQuick(): Inflater;
  /** It gives all its output before damage, at a third of the speed. */
  createExact(): Promise<Inflater>;
}

/** The way back to the start of a failed call. */
interface Replay {
  /** Hears of each call that succeeded. */
  passed(bytes: Uint8Array, inflated: Inflated): Promise<void> | void;
  /** What the failed call should have given, if that can be found. */
  repeat(bytes: Uint8Array): Promise<Uint8Array[] | undefined>;
  end(): Promise<unknown> | undefined;
}

/** The most input that the exact inflater is asked to catch up with, and the most that is kept of a stream. */
const BACKLOG_BYTES = 1 << 25;
/** What keeping a piece costs, beyond its bytes. */
const PIECE_OVERHEAD = 1 << 10;
/** Deflate expands at most 1,032 times, so this gives 68 MB at most. */
const REREAD_BYTES = 1 << 16;

/** Makes a quick inflater lose only what the damaged byte itself would have given. */
async function pushSingly(inflater: Inflater, bytes: Uint8Array): Promise<Uint8Array[]> {
  const output: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at++) {
    const step = await inflater.push(bytes.subarray(at, at + 1));
    output.push(...step.output);
    if (step.damage) break;
  }
  return output;
}

/** For a file, which is read again only if it proves damaged. */
function rereading(file: RangeReader, { createQuick, createExact }: Inflaters): Replay {
  let passedBytes = 0;
  let outputBytes = 0;
  let second: Inflater | undefined;
  return {
    passed(bytes, inflated) {
      passedBytes += bytes.length;
      outputBytes += outputSize(inflated);
    },
    async repeat(bytes) {
      const isFar = passedBytes > BACKLOG_BYTES;
      second = isFar ? createQuick() : await createExact();
      let repeatedBytes = 0;
      for (let at = 0; at < passedBytes; at += REREAD_BYTES) {
        // The file may have been deleted or replaced since. The damage is still the fault to report.
        const piece = await file.read(at, Math.min(at + REREAD_BYTES, passedBytes)).catch(() => undefined);
        const inflated = piece && (await second.push(piece));
        if (!inflated || inflated.damage) return undefined;
        repeatedBytes += outputSize(inflated);
      }
      if (repeatedBytes !== outputBytes) return undefined;
      return isFar ? pushSingly(second, bytes) : (await second.push(bytes)).output;
    },
    end: () => second?.end(),
  };
}

/** For a stream, whose bytes are kept. When there are too many, a second inflater has to follow at that distance. */
function keeping({ createQuick, createExact }: Inflaters): Replay {
  let follower: Inflater | undefined;
  const backlog: Uint8Array[] = [];
  let backlogBytes = 0;
  /** The follower works while the leader does. */
  let following = Promise.resolve();
  const catchUp = async (inflater: Inflater, distance: number): Promise<void> => {
    while (backlogBytes > distance) {
      const piece = backlog.shift() as Uint8Array;
      backlogBytes -= piece.length + PIECE_OVERHEAD;
      await inflater.push(piece);
    }
  };
  return {
    async passed(bytes) {
      backlog.push(new Uint8Array(bytes));
      backlogBytes += bytes.length + PIECE_OVERHEAD;
      await following;
      if (backlogBytes <= BACKLOG_BYTES) return;
      follower ??= createQuick();
      following = catchUp(follower, BACKLOG_BYTES);
    },
    async repeat(bytes) {
      await following;
      const inflater = follower ?? (await createExact());
      await catchUp(inflater, 0);
      return follower ? pushSingly(follower, bytes) : (await inflater.push(bytes)).output;
    },
    end: () => following.then(() => follower?.end()),
  };
}

function replayFor(file: RangeReader | undefined, inflaters: Inflaters): Replay {
  return file ? rereading(file, inflaters) : keeping(inflaters);
}

/**
 * A quick inflater that gives all the output before damage. `findFile` gives the same bytes as will be pushed, if
 * they can be read again.
 */
export function withReplay(inflaters: Inflaters, findFile: () => Promise<RangeReader | undefined>): Inflater {
  const leader = inflaters.createQuick();
  let replay: Replay | undefined;
  return {
    async push(bytes) {
      replay ??= replayFor(await findFile(), inflaters);
      const inflated = await leader.push(bytes);
      if (inflated.damage) return { ...inflated, output: (await replay.repeat(bytes)) ?? inflated.output };
      await replay.passed(bytes, inflated);
      return inflated;
    },
    async end() {
      await replay?.end();
      return leader.end();
    },
  };
}
