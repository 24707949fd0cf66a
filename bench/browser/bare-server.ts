import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { build, type Rolldown } from "vite";
import type { Box } from "../../src/map/box";
import type { Point } from "../../src/map/units";

export interface ShownTile {
  readonly path: string;
  readonly box: Box;
  readonly bytes: Uint8Array;
}

/** What the bare page shows. The first token follows the pointer. */
export interface BareScene {
  readonly camera: readonly number[];
  readonly tiles: readonly Omit<ShownTile, "bytes">[];
  readonly tokens: readonly Point[];
}

/** Builds the bare page as the app is built, and serves it from memory, on loopback. */
export async function serveBare(
  camera: readonly number[],
  tiles: readonly ShownTile[],
  tokens: readonly Point[],
): Promise<{ url: string; close(): void }> {
  const root = fileURLToPath(new URL(".", import.meta.url));
  const built = await build({ root, configFile: false, logLevel: "error", build: { write: false } });
  const scene: BareScene = { camera, tokens, tiles: tiles.map(({ path, box }) => ({ path, box })) };
  const files = new Map(
    tiles.map(({ path, bytes }) => [path, { bytes, headers: { "content-type": "image/webp" } as object }]),
  );
  for (const file of (built as Rolldown.RolldownOutput).output) {
    const script = file.type === "chunk";
    const text = script
      ? file.code
      : String(file.source).replace("<head>", `<head><script>scene=${JSON.stringify(scene)}</script>`);
    const bytes = brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
    const headers = { "content-type": script ? "text/javascript" : "text/html", "content-encoding": "br" };
    files.set(`/${file.fileName}`, { bytes, headers });
  }
  const server = createServer((request, response) => {
    const file = files.get(request.url ?? "");
    response.writeHead(file ? 200 : 404, { ...file?.headers }).end(file?.bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/index.html`, close: () => void server.close() };
}
