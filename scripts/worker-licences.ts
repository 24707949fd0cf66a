import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Vite's file of notices leaves out the libraries that only workers use. `collect` is for their builds, `add` for the client's. */
export function workerLicences(fileName: string): { collect: Plugin; add: Plugin } {
  const folders = new Set<string>();
  const collect: Plugin = {
    name: "collect-worker-licences",
    generateBundle() {
      for (const id of this.getModuleIds()) for (const folder of id.match(PACKAGE_FOLDER) ?? []) folders.add(folder);
    },
  };
  const add: Plugin = {
    name: "add-worker-licences",
    writeBundle({ dir = "" }) {
      const notices = readFileSync(join(dir, fileName), "utf8");
      for (const folder of [...folders].sort()) {
        const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
        const heading = `## ${name} - ${version}`;
        const file = readdirSync(folder).find((each) => /^licen[sc]e/i.test(each));
        const text = file ? readFileSync(join(folder, file), "utf8").trim() : "";
        if (!notices.includes(heading)) appendFileSync(join(dir, fileName), `\n${heading} (${license})\n\n${text}\n`);
      }
    },
  };
  return { collect, add };
}
