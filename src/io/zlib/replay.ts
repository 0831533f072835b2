// Node's zlib drops all the output of the call that meets damage, and has no way to go back. So that no good
// record is lost, the input is kept, and a second inflater repeats the failed call with more care.
import type { Inflated, Inflater } from "./contract.js";

/** The most input that is kept. Past this, the second inflater has to follow the first, at this distance. */
const BACKLOG_BYTES = 1 << 25;
/** What keeping a piece costs, beyond its bytes. */
const PIECE_OVERHEAD = 1 << 10;

/** Loses only what the damaged byte itself would have given. */
async function pushSingly(inflater: Inflater, bytes: Uint8Array): Promise<Inflated> {
  const output: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at++) {
    const step = await inflater.push(bytes.subarray(at, at + 1));
    output.push(...step.output);
    if (step.damage) return { output, damage: step.damage };
  }
  return { output };
}

/** An inflater that is as quick as `createQuick`'s, and that gives all the output before damage, as `createExact`'s does. */
export function withReplay(createQuick: () => Inflater, createExact: () => Promise<Inflater>): Inflater {
  const leader = createQuick();
  let follower: Inflater | undefined;
  /** What the leader has inflated and the follower has not. */
  const backlog: Uint8Array[] = [];
  let backlogBytes = 0;

  const catchUp = async (inflater: Inflater, distance: number): Promise<void> => {
    while (backlogBytes > distance) {
      const piece = backlog.shift() as Uint8Array;
      backlogBytes -= piece.length + PIECE_OVERHEAD;
      await inflater.push(piece);
    }
  };
  const repeat = async (bytes: Uint8Array): Promise<Inflated> => {
    const inflater = follower ?? (await createExact());
    await catchUp(inflater, 0);
    return follower ? pushSingly(follower, bytes) : inflater.push(bytes);
  };

  return {
    async push(bytes) {
      if (backlogBytes > BACKLOG_BYTES) follower ??= createQuick();
      const [inflated] = await Promise.all([leader.push(bytes), follower && catchUp(follower, BACKLOG_BYTES)]);
      if (inflated.damage) return { output: (await repeat(bytes)).output, damage: inflated.damage };
      backlog.push(new Uint8Array(bytes));
      backlogBytes += bytes.length + PIECE_OVERHEAD;
      return inflated;
    },
    async end() {
      await follower?.end();
      return leader.end();
    },
  };
}
