import equal from "fast-deep-equal";
import type { Dice } from "../dice/term";
import type { Choices, Sheet } from "../fields";
import { type Amount, rollAmount } from "../formula/chance";
import type { Work } from "../formula/work";
import type { Effect, Outcome } from "../game";
import type { Part, Report, ReportPart } from "../report";
import type { Creature, Subject } from "./frame";
import type { Health } from "./health";

/** What throwing and logging one die costs, beside a step of a formula. */
const STEPS_PER_DIE = 20;

/** One action or moment as it is played out: the characters as they now stand, and all that is to be told. */
export class Run {
  parts: ReportPart[] = [];
  readonly effects: Effect[] = [];
  readonly dice: Dice;
  private readonly reports: Report[] = [];
  private readonly creatures = new Map<string, { creature: Creature; first: Sheet; noticed: Subject }>();
  private readonly blows = new Map<Creature, { amount: number; how: Choices }>();

  constructor(
    dice: Dice,
    work: Work,
    private readonly health: Health,
  ) {
    this.dice = {
      roll(sides) {
        work.spend(STEPS_PER_DIE);
        return dice.roll(sides);
      },
    };
  }

  /** One who is its own target is one creature. */
  join(creature: Creature): Creature {
    const known = this.creatures.get(creature.id);
    if (!known) this.creatures.set(creature.id, { creature, first: creature.now.sheet, noticed: creature.now });
    return known?.creature ?? creature;
  }

  roll(amount: Amount, secretOf?: string): number {
    const parts: Part[] = [];
    const total = rollAmount(amount, this.dice, parts);
    this.parts.push(...parts.map((part) => (secretOf === undefined ? part : { ...part, secretOf })));
    return total;
  }

  /** Harm of several kinds, dealt together, is one blow. */
  strike(victim: Creature, amount: number, how: Choices): void {
    const before = this.blows.get(victim) ?? { amount: 0, how };
    this.blows.set(victim, { how: before.how, amount: before.amount + amount });
  }

  landBlows(): void {
    if (this.blows.size === 0) return;
    const blows = [...this.blows];
    this.blows.clear();
    for (const [victim, { amount, how }] of blows) this.health.wound(this, victim, amount, how);
  }

  /** Ends a line of the log, with what has become of its target, or else of its actor. */
  tell(actor: Creature, title: string, target?: Creature): void {
    this.landBlows();
    const entry = this.creatures.get((target ?? actor).id);
    if (entry && entry.noticed !== entry.creature.now) {
      this.health.notice(this, entry.creature, entry.noticed);
      entry.noticed = entry.creature.now;
    }
    const { parts } = this;
    this.parts = [];
    if (parts.length === 0) return;
    const secret = !target && parts.every(({ secretOf }) => secretOf === actor.id);
    this.reports.push({
      actor: actor.id,
      ...(target && { target: target.id }),
      title,
      parts,
      ...(secret && { secret }),
    });
  }

  outcome(): Outcome {
    const changed = [...this.creatures].filter(([, { creature, first }]) => !equal(creature.now.sheet, first));
    const sheets = Object.fromEntries(changed.map(([id, { creature }]) => [id, creature.now.sheet]));
    return { sheets, reports: this.reports, effects: this.effects };
  }
}
