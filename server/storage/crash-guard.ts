import { createHash } from "node:crypto";
import { closeSync, constants, mkdirSync, openSync, readFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";

/** One death may be a power cut or a kill, which the work had no part in. */
const DEATHS_ALLOWED = 2;
const DEATHS_KEPT = 50;
const IDLE = "-".repeat(64);

/**
 * Browsers resend what has no answer, so work that kills the server would kill it after each restart. In a table's file, the
 * first line is a digest of the work in hand, and the others are of the work that earlier servers died in.
 */
export class CrashGuard {
  private readonly file: number;
  private readonly deaths: readonly string[];

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.file = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
    const digests = readFileSync(this.file, "latin1").match(/^[0-9a-f]{64}$/gm) ?? [];
    this.deaths = digests.slice(0, DEATHS_KEPT);
    this.write([IDLE, ...this.deaths, ""].join("\n"));
  }

  /** Runs `work`, which `name` tells from all other work, or gives `instead` if it has killed the server. */
  run<Result>(name: string | Uint8Array, work: () => Result, instead: Result): Result {
    const digest = createHash("sha256").update(name).digest("hex");
    if (this.deaths.filter((death) => death === digest).length >= DEATHS_ALLOWED) return instead;
    this.write(digest);
    try {
      return work();
    } finally {
      this.write(IDLE);
    }
  }

  close(): void {
    closeSync(this.file);
  }

  /** Not flushed: it need only outlive the process. */
  private write(text: string): void {
    try {
      writeSync(this.file, text, 0);
    } catch {
      // A full disk must not stop the server from starting, nor from saying that it is full.
    }
  }
}
