// A graph or a dataset that has lain in memory is no longer in the processor's cache, and writing it would wait for
// each of its small objects in turn. These passes first read one level of many messages, so that the waits overlap.
// That takes a short loop for each level. They change nothing.
import type { AnyMessage } from "./codec.js";

/** Gives the reads a use. Where a bundler drops it, V8 still fetches each object, to check its shape. */
export let preloaded = 0;

/** Enough nodes for their waits to overlap, and few enough to stay in the nearest cache until they are written. */
const BATCH_NODES = 16;
/** A shorter list is likely to be in the cache already. */
const MANY_NODES = 256;

/** Reads an Example's features. Returns `keys`. */
export function preloadFeatures(map: Record<string, AnyMessage>, keys: string[]): string[] {
  try {
    const features = keys.map((key) => map[key]);
    let total = 0;
    for (const { kind } of features) if (kind.case) total += kind.value.value.length;
    for (const { kind } of features) if (kind.case === "bytesList") total += kind.value.value[0]?.length ?? 0;
    preloaded = total;
  } catch {
    // The writer refuses the bad value, and says where it is.
  }
  return keys;
}

/** Reads the names, attributes and output shapes of a batch of `NodeDef`s, if one starts at `index`. */
export function preloadNodes(nodes: AnyMessage[], index: number): void {
  if (index % BATCH_NODES || nodes.length < MANY_NODES) return;
  try {
    const attrs: AnyMessage[] = [];
    const lists: AnyMessage[] = [];
    const shapes: AnyMessage[] = [];
    let total = 0;
    for (const { name, input, attr } of nodes.slice(index, index + BATCH_NODES)) {
      total += name.length + input.length;
      for (const key in attr) attrs.push(attr[key]);
    }
    for (const { value } of attrs) if (value.case === "list") lists.push(value.value);
    for (const { s, f, type, func, shape } of lists) {
      total += s.length + f.length + type.length + func.length;
      if (shape.length) shapes.push(shape[0]);
    }
    for (const { dim } of shapes) if (dim.length && dim[dim.length - 1].size === 0n) total++;
    preloaded = total;
  } catch {
    // As above.
  }
}
