import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The page is built from the library's source, and package.json points this at dist/.
  resolve: { alias: { "#zlib": fileURLToPath(new URL("../src/io/zlib/portable.ts", import.meta.url)) } },
  // The samples stay files of their own, fetched only when one is picked.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
