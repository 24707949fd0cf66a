import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import type { Plugin } from "vite";

const COMPRESSIBLE = /\.(js|css|html|json|svg|webmanifest)$/;

function sourceDigest(): string {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => /\.\w+$/.test(name));
  for (const name of files.sort()) hash.update(readFileSync(join("src", name)));
  return hash.digest("hex").slice(0, 12);
}

async function compress(path: string): Promise<void> {
  const bytes = await readFile(path);
  // Quality 11 takes ten times as long, which every fresh clone would wait for.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
  await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: 9 }));
}

/** Names the client's build, so that the server can tell an old tab to reload, and compresses its files ahead of time. */
export function shipClient(): Plugin {
  let build = "";
  return {
    name: "ship-client",
    apply: (_config, { command, isSsrBuild }) => command === "build" && !isSsrBuild,
    config() {
      build = sourceDigest();
      return { define: { SIGHTLINE_BUILD: JSON.stringify(build) } };
    },
    async writeBundle({ dir = "" }, bundle) {
      await writeFile(join(dir, "build.txt"), build);
      const names = Object.keys(bundle).filter((name) => COMPRESSIBLE.test(name));
      await Promise.all(names.map((name) => compress(join(dir, name))));
    },
  };
}
