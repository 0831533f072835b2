import { getHeapStatistics } from "node:v8";

/** What a command lets one decoded message take: half of Node's heap, which `--max-old-space-size` sets. */
export function heapBudget(): { maxDecodedBytes: number } {
  return { maxDecodedBytes: Math.floor(getHeapStatistics().heap_size_limit / 2) };
}
