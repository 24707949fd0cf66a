import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig(({ isSsrBuild }) => ({
  plugins: [react()],
  build: isSsrBuild
    ? { outDir: "dist/server", target: "node20", copyPublicDir: false }
    : // Inlined assets would need `data:` in the Content-Security-Policy.
      { outDir: "dist/client", assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  test: {
    include: ["{src,server,tests}/**/*.test.ts"],
    setupFiles: ["tests/seed-properties.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
