// Whole processes: their time, and their peak memory.
import { spawnSync } from "node:child_process";
import { typicalTimes } from "./race.js";

/** Without NODE_OPTIONS or NODE_EXTRA_CA_CERTS, which slow a bare Node and so would flatter every ratio. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));

export function runNode(args: string[]): string {
  const { status, stderr } = spawnSync(process.execPath, args, {
    env,
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return stderr;
}

/** The wall time of each Node command, in milliseconds. They are run in turn. */
export function raceCommands(commands: Record<string, string[]>, rounds: number): Record<string, number> {
  const samples = Object.entries(commands).map(([name, args]) => ({ name, args, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { args, times } of samples) {
      const start = performance.now();
      runNode(args);
      times.push(performance.now() - start);
    }
  }
  return typicalTimes(samples);
}

/** On Linux a child's `maxRSS` starts from its parent's, so this reads the kernel's own mark for the new program. */
const REPORT_PEAK = `import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(process.platform === "linux"
    ? /VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]
    : \`\${process.resourceUsage().maxRSS}\`));`;

/** The peak resident memory of a Node command, in megabytes. */
export function peakMegabytes(args: string[]): number {
  const report = runNode(["--import", `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`, ...args]);
  return (Number(report.trim().split("\n").pop()) * 1024) / 1e6;
}
