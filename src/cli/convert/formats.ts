export type Format = "binary" | "delimited" | "json" | "text" | "tfrecord";

const BY_EXTENSION: [RegExp, Format][] = [
  [/\.(binpb|pb)$/, "binary"],
  [/\.delimited$/, "delimited"],
  [/\.(json|jsonl|ndjson)$/, "json"],
  [/\.(txtpb|pbtxt|textproto)$/, "text"],
  [/\.tfrecords?(-\d+-of-\d+)?$/, "tfrecord"],
];

export function formatByName(name: string): Format | undefined {
  return BY_EXTENSION.find(([extension]) => extension.test(name.toLowerCase().replace(/\.(gz|zz)$/, "")))?.[1];
}

/** Text format has no way to end a message, so each after the first follows a comment like this. */
export const TEXT_SEPARATOR = "# tfproto: next message";
