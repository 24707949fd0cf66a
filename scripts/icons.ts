import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Plugin } from "vite";

/** A file of path data for each game-icons icon, and one of their names, by their paths under `/icons`. */
function iconFiles(): Map<string, string> {
  const source = createRequire(import.meta.url).resolve("@iconify-json/game-icons/icons.json");
  const { icons } = JSON.parse(readFileSync(source, "utf8")) as { icons: Record<string, { body: string }> };
  const files = new Map([["/names.json", JSON.stringify(Object.keys(icons))]]);
  for (const [name, { body }] of Object.entries(icons)) {
    const path = body.match(/^<path fill="currentColor" d="([^"]+)"\/>$/)?.[1];
    if (!path) throw new Error(`The icon ${name} is not a single path`);
    files.set(`/${name}.txt`, path);
  }
  return files;
}

/** Splits the 6 MB set into single icons, so that a browser fetches only those that it shows. */
export function gameIcons(): Plugin {
  return {
    name: "game-icons",
    applyToEnvironment: (environment) => environment.name === "client",
    configureServer(server) {
      let files: Map<string, string> | undefined;
      server.middlewares.use("/icons", (request, response) => {
        files ??= iconFiles();
        const file = files.get(request.url ?? "");
        response.writeHead(file ? 200 : 404, { "content-type": "text/plain" }).end(file);
      });
    },
    writeBundle({ dir = "." }) {
      mkdirSync(join(dir, "icons"), { recursive: true });
      for (const [path, text] of iconFiles()) writeFileSync(join(dir, "icons", path), text);
    },
  };
}
