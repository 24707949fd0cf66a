import type { ScenePlan } from "../src/table/records/scene-plan";

export interface BenchPicture {
  readonly bytes: Uint8Array;
  /** From centre to centre. The picture covers the grid exactly. */
  readonly pixels: number;
}

export interface BenchScene {
  readonly name: "usual" | "large";
  /** Its first `seats` tokens are the party, who stand together; the rest are monsters. */
  readonly plan: ScenePlan;
  readonly seats: number;
  /** Made when first asked for, which takes some seconds for the large scene. */
  picture(): Promise<BenchPicture>;
}

export interface Measurement {
  readonly ours: number;
  readonly baseline: number;
  readonly unit: "ms";
  /** Anything else that was measured, printed under the figures. */
  readonly note?: string;
}

/** What each `bench/NAME.ts` exports as `benchmark`. It throws if its results and the baseline's disagree. */
export type Benchmark = (scene: BenchScene) => Promise<Measurement>;
