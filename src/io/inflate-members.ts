import type { Inflated, Inflater } from "./zlib.js";

/** Inflates until its stream ends. */
export interface MemberInflater extends Inflater {
  /** `unused` counts the bytes that lie after the end of the stream. */
  push(bytes: Uint8Array): Promise<Inflated & { unused: number }>;
}

/** Inflates every gzip member or zlib stream of a file. Zero bytes may pad them. */
export function everyMember(createMember: () => MemberInflater): Inflater {
  let member: MemberInflater | undefined = createMember();
  return {
    async push(bytes) {
      const output: Uint8Array[] = [];
      for (let rest = bytes; rest.length > 0; ) {
        if (!member) {
          const start = rest.findIndex((byte) => byte !== 0);
          if (start < 0) break;
          rest = rest.subarray(start);
          member = createMember();
        }
        const step = await member.push(rest);
        output.push(...step.output);
        if (step.damage) return { output, damage: step.damage };
        if (step.unused === 0) break;
        await member.end();
        member = undefined;
        rest = rest.subarray(rest.length - step.unused);
      }
      return { output };
    },
    end: async () => (await member?.end()) ?? true,
  };
}
