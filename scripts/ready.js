// Installs and builds whatever is out of date. It runs before any package is there, so it uses Node alone.
import { execSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { nodeFault } from "../server/requirements.js";

const BUILD_INPUTS = ["src", "server", "scripts", "public", "index.html", "vite.config.ts", "package-lock.json"];

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesIn(join(path, name)));
}

/**
 * Runs the commands unless the stamp file shows that they last ran on the same inputs.
 * @param {{ inputs: string[], stamp: string, commands: string[], force?: boolean }} step
 * @returns {void}
 */
function refresh({ inputs, stamp, commands, force }) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesIn).sort()) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (!force && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  // Output goes to standard error, so that what a script prints on standard output stays its own.
  for (const command of commands) execSync(command, { stdio: ["ignore", 2, 2] });
  writeFileSync(stamp, digest);
}

/**
 * Packages that another Node installed may lack the bundler's binary, and then nothing has been built.
 * @returns {boolean}
 */
function lacksBundler() {
  return !existsSync("dist/.built") && spawnSync(process.execPath, ["-e", "import('rolldown')"]).status !== 0;
}

const fault = nodeFault(process.versions.node);
if (fault) {
  console.error(`error: ${fault}`);
  process.exit(1);
}

// npm runs `prepare` after an install, but also for a `pack` or a global install, where no packages are in place.
const justInstalled = process.argv.includes("--prepare") && existsSync("node_modules/vite");
refresh({
  inputs: ["package-lock.json"],
  stamp: "node_modules/.sightline-installed",
  commands: justInstalled ? [] : ["npm ci --include=dev --ignore-scripts --global=false --dry-run=false"],
  force: lacksBundler(),
});

if (!process.argv.includes("--no-build")) {
  refresh({
    inputs: BUILD_INPUTS,
    stamp: "dist/.built",
    commands: ["npx vite build --logLevel warn", "npx vite build --logLevel warn --ssr"],
    force: process.argv.includes("--force-build"),
  });
}
