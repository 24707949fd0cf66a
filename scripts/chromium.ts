import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** Resolves to loopback in the test browser: a page there is no secure context, like one at a LAN address. */
export const LAN_HOST = "table.sightline.test";

/** The browser named by `SIGHTLINE_CHROMIUM`, one on PATH, or Playwright's own if it is installed. */
export function findChromium(): string | undefined {
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
  return process.env.SIGHTLINE_CHROMIUM || onPath || [chromium.executablePath()].find(existsSync);
}

export function installChromiumIfMissing(): void {
  if (findChromium()) return;
  const fromDebian = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  console.error(`No Chromium or Chrome found. Installing ${fromDebian ? "Debian's" : "Playwright's"} Chromium.`);
  execSync(fromDebian ? "apt-get update -qq && apt-get install -y -qq chromium" : "npx playwright install chromium", {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}

export function launchOptions(): { executablePath: string | undefined; args: string[] } {
  return {
    executablePath: findChromium(),
    // No other name resolves, so neither a page nor the browser itself can reach another host.
    args: [
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
      "--no-proxy-server",
      "--disable-quic",
    ],
  };
}
