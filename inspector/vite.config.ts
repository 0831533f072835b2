import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { defineConfig, type Plugin } from "vite";

// Vite runs this file from another folder, where the package's name would not resolve.
const require = createRequire(import.meta.url);

/** For the few rules that the page shares with the command, and that the package does not export. */
function libraryFile(path: string): string {
  return fileURLToPath(new URL(`../src/${path}`, import.meta.url));
}

function packagesWithMessages(): Set<string> {
  const protos = new URL("../proto/", import.meta.url);
  const texts = readdirSync(protos, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".proto"))
    .map((name) => readFileSync(new URL(name, protos), "utf8"));
  return new Set(
    texts.filter((text) => /^message /m.test(text)).flatMap((text) => /^package (.*);/m.exec(text)?.[1] ?? []),
  );
}

async function packageEntry(name: string): Promise<string> {
  const path = name.replaceAll(".", "/");
  const exported = await import(pathToFileURL(require.resolve(`tfproto/mini/${path}`)).href);
  const messages = Object.values<{ typeName?: string }>(exported).flatMap(
    ({ typeName }) => typeName?.slice(name.length + 1) ?? [],
  );
  return `{ name: "${name}", messages: ${JSON.stringify(messages)}, load: () => import("tfproto/${path}") }`;
}

/** Makes `virtual:packages`, which src/virtual.d.ts describes. */
function packages(): Plugin {
  const id = "virtual:packages";
  return {
    name: id,
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    async load(source) {
      if (source !== `\0${id}`) return undefined;
      const entries = await Promise.all(Array.from(packagesWithMessages(), packageEntry));
      return `export const packages = [${entries.join(",\n")}];
        export { shippedMessagesNamed } from ${JSON.stringify(libraryFile("convert/type-names.ts"))};`;
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [packages()],
  resolve: { alias: { "virtual:float-text": libraryFile("tfrecord/rows/float-text.ts") } },
  // The samples stay files of their own, fetched only when one is picked.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
