import { type ChildProcess, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { FastifyBaseLogger } from "fastify";
import { codeOf } from "./storage/faults";

/** `api.trycloudflare.com` turns up in its errors, and is not the tunnel. */
const ADDRESS = /https:\/\/(?!api\.)[a-z0-9-]+\.trycloudflare\.com/;
const PATIENCE_MS = 45_000;
const REOPEN_MS = 5_000;
const MISSING =
  "--tunnel needs cloudflared on the PATH. Get it from https://github.com/cloudflare/cloudflared/releases.";

export interface TunnelOptions {
  /** The origin at which this machine reaches the server. */
  readonly target: string;
  /** A path at which to write cloudflared's settings. */
  readonly settingsFile: string;
  readonly logger: FastifyBaseLogger;
  /** Told the public origin, which is new each time that cloudflared starts. */
  opened(origin: string): void;
}

/** A Cloudflare quick tunnel, kept open. */
export class Tunnel {
  private child?: ChildProcess;
  private reopening?: ReturnType<typeof setTimeout>;
  private closed = false;

  /** Rejects with a sentence if no address comes. */
  open(options: TunnelOptions): Promise<void> {
    const { target, settingsFile, logger, opened } = options;
    // A quick tunnel doesn't work with the settings of a named one, which cloudflared would find by itself.
    writeFileSync(settingsFile, "no-autoupdate: true\n");
    const child = spawn("cloudflared", ["tunnel", "--config", settingsFile, "--url", target], {
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    this.child = child;
    return new Promise((resolve, reject) => {
      let [origin, lastLine]: (string | undefined)[] = [];
      const fail = (message: string): void => {
        clearTimeout(timer);
        child.kill();
        reject(new Error(message));
      };
      const timer = setTimeout(fail, PATIENCE_MS, `cloudflared gave no address in ${PATIENCE_MS / 1000} seconds.`);
      const hear = (line: string): void => {
        logger.debug({ line }, "cloudflared");
        lastLine = line.trim() || lastLine;
        if (origin) return;
        origin = ADDRESS.exec(line)?.[0];
        if (!origin) return;
        clearTimeout(timer);
        opened(origin);
        resolve();
      };
      for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", hear);
      child.on("error", (error) =>
        fail(codeOf(error) === "ENOENT" ? MISSING : `cloudflared can't be run (${codeOf(error)}).`),
      );
      child.on("close", () => {
        if (origin) this.reopen(options, lastLine);
        else fail(`cloudflared stopped without opening a tunnel: ${lastLine ?? "it gave no reason."}`);
      });
    });
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.reopening);
    this.child?.kill();
  }

  private reopen(options: TunnelOptions, reason: string | undefined): void {
    if (this.closed) return;
    options.logger.error({ reason }, "The tunnel closed. Opening another, at a new address");
    this.reopening = setTimeout(async () => {
      try {
        await this.open(options);
      } catch (error) {
        this.reopen(options, (error as Error).message);
      }
    }, REOPEN_MS);
  }
}
