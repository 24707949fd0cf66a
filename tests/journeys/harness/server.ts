import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface TableLinks {
  gmUrl: string;
  playerUrl: string;
}

/** The built `sightline`, on loopback, with a data folder of its own. */
export class TestServer {
  readonly hostKey = randomBytes(24).toString("base64url");
  readonly data = mkdtempSync(join(tmpdir(), "sightline-"));
  /** The link that it printed. */
  hostUrl = "";
  port = 0;
  private child?: ChildProcess;

  constructor(private readonly nodeFlags: readonly string[] = []) {}

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  async start(): Promise<this> {
    const flags = ["--host", "127.0.0.1", "--port", String(this.port), "--data", this.data];
    const child = spawn(process.execPath, [...this.nodeFlags, "dist/server/cli.js", ...flags], {
      env: { ...process.env, SIGHTLINE_HOST_KEY: this.hostKey },
    });
    this.child = child;
    let printed = "";
    this.hostUrl = await new Promise((resolve, reject) => {
      const read = (chunk: Buffer): void => {
        printed = (printed + chunk).slice(-10_000);
        const link = printed.match(/(http:\/\/\S+#\S+)\s/)?.[1];
        if (link) resolve(link);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.once("exit", () => reject(new Error(`The server stopped:\n${printed}`)));
    });
    this.port = Number(new URL(this.hostUrl).port);
    return this;
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    const child = this.child;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, "exit");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.data, { recursive: true, force: true });
  }

  /** From a scenario, or the bytes of any file that the app imports. The links lead to loopback. */
  async makeTable(file?: object | Uint8Array): Promise<TableLinks> {
    const response = await fetch(`${this.origin}/api/tables`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.hostKey}`, "content-type": "application/octet-stream" },
      body: file instanceof Uint8Array ? Buffer.from(file) : file && JSON.stringify(file),
    });
    if (response.status !== 201) throw new Error(`No table was made: ${await response.text()}`);
    const links = (await response.json()) as TableLinks;
    return { gmUrl: onHost(links.gmUrl), playerUrl: onHost(links.playerUrl) };
  }
}

export function onHost(link: string, hostname = "127.0.0.1"): string {
  return Object.assign(new URL(link), { hostname }).href;
}
