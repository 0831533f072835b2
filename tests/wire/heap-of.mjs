// Prints the heap that decoded messages take, for each case on stdin: [generated, fromSchema].
// It needs a process of its own, with --expose-gc and --single-threaded, for figures that do not vary.
import { readFileSync } from "node:fs";
import { deserialize, getHeapStatistics } from "node:v8";
import { decodeDelimited } from "tfproto";
import { fromSchema } from "tfproto/schema";

function heapUsed() {
  gc();
  return getHeapStatistics().used_heap_size;
}

/** What is freed when the messages are dropped, once the rest of the heap has stopped changing. */
function heapOf(type, frames) {
  const kept = Array.from(decodeDelimited(type, frames));
  let before = heapUsed();
  for (let earlier = 0; Math.abs(before - earlier) > 1000; before = heapUsed()) earlier = before;
  kept.fill(undefined);
  return before - heapUsed();
}

for (const { entry, name, frames } of deserialize(readFileSync(0))) {
  const generated = (await import(`tfproto/mini/${entry}`))[name];
  const schema = (await import(`tfproto/schema/${entry}`))[`${name}Schema`];
  console.log(JSON.stringify([generated, fromSchema(schema)].map((type) => heapOf(type, frames))));
}
