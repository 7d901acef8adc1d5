import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: "./",
  // The oldest browsers with `light-dark()` and `AbortSignal.any`, the newest features that we use.
  build: {
    target: ["chrome123", "firefox124", "safari17.5"],
    license: { fileName: "licenses.md" },
  },
  worker: { format: "es" },
  // The dance shows the cell's code from the library's own source.
  server: { fs: { allow: [".", "../src/chain"] } },
});
