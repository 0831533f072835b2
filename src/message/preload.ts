// A graph or a dataset that has lain in memory is no longer in the processor's cache, and writing it would wait for
// each of its small objects in turn. These passes first read one level of many messages, so that the waits overlap.
// That takes a short loop for each level. They change nothing, and return a sum only to give the reads a use.
import type { AnyMessage } from "./codec.js";

/** Enough nodes for their waits to overlap, and few enough to stay in the nearest cache until they are written. */
const BATCH_NODES = 16;
/** A shorter list is likely to be in the cache already. */
const MANY_NODES = 256;

/** Reads the start of each of an Example's features. */
export function preloadFeatures(map: Record<string, AnyMessage>, keys: string[]): number {
  let sum = 0;
  try {
    const features = keys.map((key) => map[key]);
    for (const { kind } of features) if (kind.case) sum += kind.value.value.length;
    for (const { kind } of features) {
      if (kind.case === "bytesList") sum += kind.value.value[0]?.[0] ?? 0;
      else if (kind.case === "int64List" && kind.value.value[0] === 0n) sum++;
    }
  } catch {
    // The writer refuses the bad value, and says where it is.
  }
  return sum;
}

/** Reads the names, attributes and output shapes of a batch of `NodeDef`s, if one starts at `index`. */
export function preloadNodes(nodes: AnyMessage[], index: number): number {
  if (index % BATCH_NODES || nodes.length < MANY_NODES) return 0;
  const attrs: AnyMessage[] = [];
  const lists: AnyMessage[] = [];
  const shapes: AnyMessage[] = [];
  let sum = 0;
  try {
    for (const { name, input, attr } of nodes.slice(index, index + BATCH_NODES)) {
      sum += name.length + input.length;
      for (const key in attr) attrs.push(attr[key]);
    }
    for (const { value } of attrs) if (value.case === "list") lists.push(value.value);
    for (const { s, f, type, func, shape } of lists) {
      sum += s.length + f.length + type.length + func.length;
      if (shape.length) shapes.push(shape[0]);
    }
    for (const { dim } of shapes) if (dim.length && dim[dim.length - 1].size === 0n) sum++;
  } catch {
    // As above.
  }
  return sum;
}
