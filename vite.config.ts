import { createRequire } from "node:module";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };
import { gameIcons } from "./scripts/icons.ts";
import { leanPixi } from "./scripts/lean-pixi.ts";
import { shipClient } from "./scripts/ship-client.ts";
import { workerLicences } from "./scripts/worker-licences.ts";

/** The notices that the bundled libraries' licences ask for. */
const license = { fileName: "licences.md" };
const ofWorkers = workerLicences(license.fileName);

/** Tests that mock a module, and so need their own copy of whatever imports it. */
const MOCKING = ["server/pictures/routes.test.ts"];

export default defineConfig(({ isSsrBuild }) => ({
  plugins: [react(), gameIcons(), leanPixi(), shipClient(), ofWorkers.add],
  worker: { plugins: () => [ofWorkers.collect] },
  // Its build for browsers needs a `document`, and Markdown is parsed in a worker.
  resolve: {
    alias: {
      "decode-named-character-reference": createRequire(import.meta.url).resolve("decode-named-character-reference"),
    },
  },
  // The rest is bundled, so that it needn't be installed.
  ssr: isSsrBuild ? { noExternal: true, external: Object.keys(manifest.dependencies) } : {},
  build: isSsrBuild
    ? {
        outDir: "dist/server",
        target: "node20",
        copyPublicDir: false,
        license,
        rolldownOptions: {
          input: {
            cli: "server/cli.ts",
            "picture-worker": "server/pictures/worker.ts",
            "table-thread": "server/threads/table-thread.ts",
          },
          // Flat, so that every chunk finds the worker and the client at the same relative path.
          output: { chunkFileNames: "[name]-[hash].js" },
        },
      }
    : // Inlined assets would need `data:` in the Content-Security-Policy.
      { outDir: "dist/client", assetsInlineLimit: 0, chunkSizeWarningLimit: 1000, license },
  test: {
    // Files share their modules, which saves loading and compiling them for each.
    projects: [
      {
        extends: true,
        test: { name: "shared", include: ["{src,server,tests}/**/*.test.ts"], exclude: MOCKING, isolate: false },
      },
      { extends: true, test: { name: "isolated", include: MOCKING } },
    ],
    setupFiles: ["tests/seed-properties.ts"],
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
}));
