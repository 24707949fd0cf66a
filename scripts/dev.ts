// Vite serves the pages with hot reload, and passes the rest to a server that restarts when its source changes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer as createSocketServer } from "node:net";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

async function freePort(): Promise<number> {
  const probe = createSocketServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

const serverPort = await freePort();
const target = `http://127.0.0.1:${serverPort}`;
const vite = await createServer({
  server: {
    host: "127.0.0.1",
    port: Number(process.env.SIGHTLINE_PORT ?? 7420),
    proxy: { "/api/": { target, ws: true }, "/healthz": target },
  },
});
await vite.listen();

const watch = [fileURLToPath(import.meta.resolve("tsx/cli")), "watch", "--clear-screen=false", "server/cli.ts"];
const server = spawn(process.execPath, [...watch, "--host", "127.0.0.1", "--port", String(serverPort)], {
  stdio: "inherit",
  env: {
    // Apart from real tables, which code in the making shouldn't touch.
    SIGHTLINE_DATA: "node_modules/.cache/sightline-data",
    ...process.env,
    SIGHTLINE_PUBLIC_URL: vite.resolvedUrls?.local[0],
  },
});
for (const signal of ["SIGINT", "SIGTERM"] as const) process.once(signal, () => server.kill(signal));
process.once("exit", () => server.kill());
await once(server, "exit");
await vite.close();
