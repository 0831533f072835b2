import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { defineConfig, type Plugin } from "vite";

// Vite runs this file from another folder, where the package's name would not resolve.
const require = createRequire(import.meta.url);

/** Makes `virtual:packages`: each protobuf package's message names, and a way to load its classes on demand. */
function packages(): Plugin {
  const id = "virtual:packages";
  return {
    name: id,
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    async load(source) {
      if (source !== `\0${id}`) return undefined;
      const protos = new URL("../proto/", import.meta.url);
      const files = readdirSync(protos, { recursive: true, encoding: "utf8" }).filter((name) =>
        name.endsWith(".proto"),
      );
      const names = new Set(
        files.map((file) => /^package (.*);/m.exec(readFileSync(new URL(file, protos), "utf8"))?.[1] ?? ""),
      );
      const entries: string[] = [];
      for (const path of Array.from(names, (name) => name.replaceAll(".", "/"))) {
        const classes: { typeName?: string }[] = Object.values(
          await import(pathToFileURL(require.resolve(`tfproto/mini/${path}`)).href),
        );
        const typeNames = classes.flatMap(({ typeName }) => typeName ?? []);
        entries.push(`{ typeNames: ${JSON.stringify(typeNames)}, load: () => import("tfproto/${path}") }`);
      }
      return `export const packages = [${entries.join(",\n")}];`;
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [packages()],
  // The samples stay files of their own, fetched only when one is picked.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
