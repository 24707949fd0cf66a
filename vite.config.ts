import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { gameIcons } from "./scripts/icons.ts";
import { shipClient } from "./scripts/ship-client.ts";

export default defineConfig(({ isSsrBuild }) => ({
  plugins: [react(), gameIcons(), shipClient()],
  build: isSsrBuild
    ? {
        outDir: "dist/server",
        target: "node20",
        copyPublicDir: false,
        rolldownOptions: {
          input: { cli: "server/cli.ts", "picture-worker": "server/pictures/worker.ts" },
          // Flat, so that every chunk finds the worker and the client at the same relative path.
          output: { chunkFileNames: "[name]-[hash].js" },
        },
      }
    : // Inlined assets would need `data:` in the Content-Security-Policy.
      { outDir: "dist/client", assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  test: {
    include: ["{src,server,tests}/**/*.test.ts"],
    setupFiles: ["tests/seed-properties.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
