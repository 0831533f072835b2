import type { OpenFile } from "./files.js";

const urls = import.meta.glob<string>(
  [
    "../../tests/fixtures/messages/traces.delimited",
    "../../tests/fixtures/events/logdir/**/*tfevents*",
    "../../tests/fixtures/graphs/saved_model/saved_model.pb",
    "../../tests/fixtures/tfdbg/full_health/*",
    "../../tests/fixtures/hlo/jax_optimized.module.binpb",
  ],
  { query: "?url", import: "default", eager: true },
);

/** The bundled files below a folder. */
export function fetchSample(folder: string): Promise<OpenFile[]> {
  const found = Object.entries(urls).filter(([path]) => path.includes(`/${folder}/`));
  return Promise.all(
    found.map(async ([path, url]) => ({ name: path.split(`/${folder}/`)[1], source: await (await fetch(url)).blob() })),
  );
}
