import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { setFlagsFromString } from "node:v8";
import { hostUrl } from "../src/sync/addresses";
import { createApp } from "./app";
import { isEveryInterface, originOf } from "./http/origin";
import { DataFolder } from "./storage/data-folder";
import { codeOf } from "./storage/faults";
import { Tunnel } from "./tunnel";

const SHORT_KEY = 16;
const LONGEST_STOP_MS = 8_000;

export interface ServeOptions {
  readonly port: number;
  readonly host?: string;
  readonly data: string;
  readonly publicUrl?: string;
  readonly tunnel?: boolean;
  readonly logLevel: string;
  readonly clientFolder?: string;
}

/** `::` takes IPv4 too, but can't be bound where IPv6 is switched off. */
function everyInterface(): string {
  return Object.values(networkInterfaces()).some((each) => each?.some(({ family }) => family === "IPv6"))
    ? "::"
    : "0.0.0.0";
}

function listenFault(error: unknown, host: string, port: number): unknown {
  const code = codeOf(error);
  if (code === "EADDRINUSE") return new Error(`Port ${port} is taken. Stop what uses it, or pick another with --port.`);
  if (code === "EACCES") return new Error(`This user may not open port ${port}. Pick one above 1023 with --port.`);
  if (/EADDRNOTAVAIL|ENOTFOUND|EAI_AGAIN|EINVAL/.test(code))
    return new Error(`--host ${host} isn't an address of this machine.`);
  return error;
}

export async function serve({ port, host = everyInterface(), logLevel, ...options }: ServeOptions): Promise<void> {
  // Left alone, V8 lets a large heap grow to several times what is in use.
  setFlagsFromString("--heap-growing-percent=40");
  // Four threads marking garbage at once would leave the tables no core, on a small machine.
  setFlagsFromString("--concurrent-marking-max-worker-num=1");
  // A few looks are cached, from which V8 would conclude that all of them last, and fill the old heap with the rest.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // A log that can't be written, as on a full disk, mustn't stop the game.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  let { publicUrl } = options;
  const { http, hostKey } = createApp({
    ...options,
    publicUrl: () => publicUrl,
    hostKey: process.env.SIGHTLINE_HOST_KEY?.trim() || undefined,
    logger: { level: logLevel, stream: process.stderr },
  });
  const tunnel = new Tunnel();
  let opening: Promise<void> | undefined;
  // Or a link could be handed out without the tunnel's address.
  http.addHook("onRequest", async () => opening);
  http.addHook("preClose", async () => tunnel.close());
  process.on("exit", () => tunnel.close());
  try {
    await http.listen({ port, host });
  } catch (error) {
    await http.close();
    throw listenFault(error, host, port);
  }
  if (hostKey.length < SHORT_KEY) http.log.warn(`A host key of under ${SHORT_KEY} characters can be guessed`);

  let stopping = false;
  // Under npm, one Ctrl+C arrives twice, so a second signal can't mean impatience.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      http.log.info({ signal }, "Stopping");
      setTimeout(() => process.exit(1), LONGEST_STOP_MS).unref();
      void http.close();
    });
  }
  const bound = (http.server.address() as AddressInfo).port;
  const local = originOf(isEveryInterface(host) ? "localhost" : host, bound);
  const announce = (origin: string, more = ""): void =>
    console.log(
      `Sightline is ready. Open the host's link, and keep it to yourself:\n\n  ${hostUrl(origin, hostKey)}\n${more}`,
    );
  if (!options.tunnel) return announce(publicUrl ?? local);

  try {
    opening = tunnel.open({
      target: originOf(isEveryInterface(host) ? "127.0.0.1" : host, bound),
      settingsFile: `${new DataFolder(options.data).unfinishedFile()}.yml`,
      logger: http.log,
      opened(origin) {
        publicUrl = origin;
        announce(
          origin,
          `\nA new tunnel can take a minute to answer. On this machine, use:\n\n  ${hostUrl(local, hostKey)}\n`,
        );
      },
    });
    await opening;
  } catch (error) {
    if (stopping) return;
    await http.close();
    throw error;
  }
}
