import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium";

export default defineConfig({
  testDir: "tests/journeys",
  testMatch: "**/*.journey.ts",
  forbidOnly: true,
  // Software WebGL nearly fills two cores, and a second journey takes what the first leaves.
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions: launchOptions(), viewport: { width: 1280, height: 720 }, actionTimeout: 20_000 },
});
