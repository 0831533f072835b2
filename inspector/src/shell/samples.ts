// The files in inspector/samples, which inspector/scripts/make-samples.mjs makes. Each is fetched only when picked.
import type { OpenFile } from "../files/open-file.js";

const urls = import.meta.glob<string>("../../samples/**/*", { query: "?url", import: "default", eager: true });

async function fetchFile(name: string, url: string): Promise<OpenFile> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`The sample ${name} could not be fetched. Is the page's server still running?`);
  return { name, source: await response.blob() };
}

function folder(name: string): () => Promise<OpenFile[]> {
  const prefix = `../../samples/${name}/`;
  const files = Object.entries(urls).filter(([path]) => path.startsWith(prefix));
  return () => Promise.all(files.map(([path, url]) => fetchFile(path.slice(prefix.length), url)));
}

export const SAMPLES: Record<string, () => Promise<OpenFile[]>> = {
  "Training logs": folder("logs"),
  "Detection shard": folder("signs"),
  SavedModel: folder("model"),
  "NaN dump": folder("dump"),
  "XLA module": folder("xla"),
  Profile: folder("profile"),
  "Trace stream": folder("traces"),
};
