import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  build: {
    emptyOutDir: true,
    license: { fileName: "licences.txt" },
    chunkSizeWarningLimit: 1000,
    cssCodeSplit: false,
    rolldownOptions: {
      input: "src/main.tsx",
      // Browsers load no module from file://, where the static viewer must work.
      output: { format: "iife", entryFileNames: "app.js", assetFileNames: "app[extname]" },
    },
  },
});
