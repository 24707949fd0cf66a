import type { Space } from "../../map/units";
import { sum } from "../../numbers";
import { type Refusal, refuse } from "../../refusal";
import { actorOf, gameOf } from "../../table/game";
import { tokensOn } from "../../table/view/token-view";
import { NEUTRAL } from "../../tokens/piece";
import { type LeftOut, leftOutOf } from "./left-out";
import { type Setup, Simulator, seededDice } from "./simulator";

export interface HeroRisk {
  readonly id: string;
  readonly name: string;
  /** In how many fights it went down, and in how many it was dead at the end. */
  readonly down: number;
  readonly dead: number;
}

/** What many fights came to. Every number but the rounds and margins is a count of fights. */
export interface Summary {
  readonly runs: number;
  readonly wins: Readonly<Record<string, number>>;
  readonly undecided: number;
  /** For each side: the true chance that it wins is within this of its share, 19 times in 20. */
  readonly margins: Readonly<Record<string, number>>;
  /** Of the fights that were decided. Eight in ten last from `low` to `high`. */
  readonly rounds?: { readonly mean: number; readonly low: number; readonly median: number; readonly high: number };
  readonly heroes: readonly HeroRisk[];
  /** By who won, and how many heroes went down on the way. */
  readonly outcomes: readonly { readonly winner?: string; readonly down: number; readonly count: number }[];
  /** Where heroes first went down, the worst place first. */
  readonly falls: readonly { readonly at: Space; readonly count: number }[];
  readonly leftOut: readonly LeftOut[];
}

/** The longer arm of Wilson's 95% interval, which unlike the usual one isn't 0 after a clean sweep. */
export function marginOf(count: number, runs: number): number {
  const [share, zz] = [count / runs, 1.96 ** 2];
  const middle = (count + zz / 2) / (runs + zz);
  const half = Math.sqrt(zz * (runs * share * (1 - share) + zz / 4)) / (runs + zz);
  return Math.abs(middle - share) + half;
}

function rounded(value: number): number {
  return Math.round(value * 10_000) / 10_000;
}

function tally<Entry extends { count: number }>(counts: Map<string, Entry>, entry: Entry): void {
  const key = JSON.stringify(entry);
  counts.set(key, { ...entry, count: (counts.get(key)?.count ?? 0) + 1 });
}

/** One fight, played as often as it is asked to be. The same seed gives the same fights. */
export class Trial {
  runs = 0;
  private readonly wins: Map<string, number>;
  private readonly lengths: number[] = [];
  private readonly heroes: { id: string; name: string; down: number; dead: number }[];
  private readonly outcomes = new Map<string, Summary["outcomes"][number]>();
  private readonly falls = new Map<string, Summary["falls"][number]>();
  private readonly leftOut: readonly LeftOut[];

  static of(setup: Setup, seed: number): Trial | Refusal {
    const simulator = new Simulator(setup);
    const standing = tokensOn(simulator.table, simulator.scene).filter(({ side, down }) => side !== NEUTRAL && !down);
    if (new Set(standing.map(({ side }) => side)).size > 1) return new Trial(simulator, seed);
    return refuse("no-fight", "A fight needs standing tokens on two sides.");
  }

  private constructor(
    private readonly simulator: Simulator,
    private readonly seed: number,
  ) {
    const fighters = tokensOn(simulator.table, simulator.scene).filter(({ side }) => side !== NEUTRAL);
    this.wins = new Map(fighters.map(({ side }) => [side, 0]));
    this.heroes = fighters.filter(({ hero }) => hero).map(({ id, name }) => ({ id, name, down: 0, dead: 0 }));
    this.leftOut = leftOutOf(simulator.table, simulator.scene);
  }

  playOne(): void {
    const { table } = this.simulator;
    const { winner, rounds, falls } = this.simulator.play(seededDice(this.seed, this.runs++));
    if (winner !== undefined) {
      this.wins.set(winner, (this.wins.get(winner) ?? 0) + 1);
      this.lengths.push(rounds);
    }
    let down = 0;
    for (const hero of this.heroes) {
      const [at, character] = [falls.get(hero.id), table.get("characters", hero.id)];
      if (character && gameOf(table).status(actorOf(character), table.settings.gameOptions).dead) hero.dead++;
      if (!at) continue;
      hero.down++;
      down++;
      tally(this.falls, { at: [Math.round(at[0]), Math.round(at[1])], count: 0 });
    }
    tally(this.outcomes, { winner, down, count: 0 });
  }

  get summary(): Summary {
    const { runs, leftOut } = this;
    const lengths = this.lengths.toSorted((a, b) => a - b);
    const [low, median, high] = [0.1, 0.5, 0.9].map((share) => lengths[Math.floor(share * lengths.length)]);
    const mean = rounded(sum(lengths) / lengths.length);
    return {
      runs,
      wins: Object.fromEntries(this.wins),
      undecided: runs - lengths.length,
      margins: Object.fromEntries([...this.wins].map(([side, count]) => [side, rounded(marginOf(count, runs))])),
      ...(lengths.length > 0 && { rounds: { mean, low, median, high } }),
      heroes: this.heroes.map((hero) => ({ ...hero })),
      outcomes: [...this.outcomes.values()].sort((a, b) => a.down - b.down || b.count - a.count),
      falls: [...this.falls.values()].sort((a, b) => b.count - a.count),
      leftOut,
    };
  }
}
