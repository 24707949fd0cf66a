import type { FloorPlan } from "./find-rock";
import type { Ring } from "./rings";

/** Finds a map's rock on another thread: thousands of walls take longer than a frame. */
export class RockFinder {
  rock: readonly Ring[] = [];
  private worker?: Worker;
  private state: "idle" | "working" | "outdated" | "unwanted" = "idle";

  constructor(
    private readonly floorPlan: () => FloorPlan | undefined,
    private readonly found: () => void,
  ) {}

  /** The last answer stands until the new one comes. */
  update(): void {
    if (this.state === "idle") this.ask();
    else if (this.state === "working") this.state = "outdated";
  }

  /** For another scene. */
  restart(): void {
    this.rock = [];
    if (this.state === "idle") this.ask();
    else this.state = "unwanted";
  }

  destroy(): void {
    this.worker?.terminate();
  }

  private ask(): void {
    const plan = this.floorPlan();
    this.state = plan ? "working" : "idle";
    if (!plan) {
      this.show([]);
      return;
    }
    this.worker ??= new Worker(new URL("./rock-worker.ts", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Ring[]>) => this.answer(data);
    this.worker.onerror = () => this.answer([]);
    this.worker.postMessage(plan);
  }

  private answer(rock: readonly Ring[]): void {
    if (this.state !== "unwanted") this.show(rock);
    if (this.state === "working") this.state = "idle";
    else this.ask();
  }

  private show(rock: readonly Ring[]): void {
    if (rock.length === 0 && this.rock.length === 0) return;
    this.rock = rock;
    this.found();
  }
}
