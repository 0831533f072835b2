// One candidate's process. See race.ts.
import { createInterface } from "node:readline";
import type { Job } from "./race.js";

const [suite, ...args] = process.argv.slice(2);
const job: Job = await (await import(`./suites/${suite}.ts`)).job(...args);
export let lastResult: unknown;

for await (const line of createInterface({ input: process.stdin })) {
  const start = performance.now();
  const cpuAtStart = process.cpuUsage();
  let runs = 0;
  do {
    lastResult = await job();
    runs++;
  } while (performance.now() - start < Number(line));
  const wall = performance.now() - start;
  const { user, system } = process.cpuUsage(cpuAtStart);
  console.log(`${wall / runs} ${(user + system) / 1000 / runs}`);
}
