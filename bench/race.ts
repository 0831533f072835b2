// Times candidates against each other. Each runs in a process of its own, because messages that one keeps
// alive slow another's decoding. They are sampled in turn, so that a noisy moment falls on all of them.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { tensorflowEnv } from "../tests/support/tools.js";

/** A process that answers each line, a number of milliseconds to run for, with its wall and CPU milliseconds per run. */
export type Candidate = readonly [command: string, ...args: string[]];

/** One run of the work. Its result is kept until the next, so that it cannot be optimised away. */
export type Job = () => unknown;

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** The candidate that calls `job(...args)` in a suite's module, and times the job that it returns. */
export function nodeJob(suite: string, ...args: string[]): Candidate {
  return [process.execPath, "--import", "tsx", here("worker.ts"), suite, ...args];
}

export function pythonJob(python: string, ...args: string[]): Candidate {
  return [python, here("native.py"), ...args];
}

const WARM_UP_MS = 600;
const SAMPLE_MS = 60;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Each candidate's median time, after taking out how slow the machine was in each round. */
export function typicalTimes(samples: { name: string; times: number[] }[]): Record<string, number> {
  const levels = samples[0].times.map(
    (_, round) => samples.reduce((product, { times }) => product * times[round], 1) ** (1 / samples.length),
  );
  return Object.fromEntries(
    samples.map(({ name, times }) => [name, median(levels) * median(times.map((ms, round) => ms / levels[round]))]),
  );
}

/** Each candidate's time for one run, in milliseconds. */
export async function race(candidates: Record<string, Candidate>, rounds = 15): Promise<Record<string, number>> {
  return (await raceWithCpu(candidates, rounds)).wall;
}

/** As `race`, and also each candidate's CPU time, over all its threads. */
export async function raceWithCpu(
  candidates: Record<string, Candidate>,
  rounds: number,
): Promise<Record<"wall" | "cpu", Record<string, number>>> {
  const workers = Object.entries(candidates).map(([name, [command, ...args]]) => {
    const child = spawn(command, args, { env: tensorflowEnv, stdio: ["pipe", "pipe", "pipe"] });
    const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    let complaints = "";
    child.stderr.on("data", (text) => {
      complaints += text;
    });
    child.stdin.on("error", () => {});
    const sample = async (ms: number): Promise<{ wall: number; cpu: number }> => {
      child.stdin.write(`${ms}\n`);
      const { value } = await answers.next();
      const [wall, cpu] = `${value}`.split(" ").map(Number);
      if (!(wall > 0)) throw new Error(`${name} failed: ${value ?? ""}\n${complaints}`);
      return { wall, cpu };
    };
    return { name, child, sample, samples: [] as { wall: number; cpu: number }[] };
  });
  try {
    for (const { sample } of workers) await sample(WARM_UP_MS);
    for (let round = 0; round < rounds; round++)
      for (const { sample, samples } of workers) samples.push(await sample(SAMPLE_MS));
  } finally {
    for (const { child } of workers) child.kill();
  }
  const typical = (clock: "wall" | "cpu"): Record<string, number> =>
    typicalTimes(workers.map(({ name, samples }) => ({ name, times: samples.map((sample) => sample[clock]) })));
  return { wall: typical("wall"), cpu: typical("cpu") };
}
