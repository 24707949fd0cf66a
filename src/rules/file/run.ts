import equal from "fast-deep-equal";
import type { Dice } from "../dice/term";
import type { Choices, Sheet } from "../fields";
import { type Amount, rollAmount } from "../formula/chance";
import type { Work } from "../formula/work";
import type { Effect, Outcome } from "../game";
import type { Part, Report, ReportPart } from "../report";
import type { Party, Subject } from "./frame";
import type { Health } from "./health";

/** What throwing and logging one die costs, beside a step of a formula. */
const STEPS_PER_DIE = 20;

/** One action or moment as it is played out: the characters as they now stand, and all that is to be told. */
export class Run {
  parts: ReportPart[] = [];
  readonly effects: Effect[] = [];
  readonly dice: Dice;
  private readonly reports: Report[] = [];
  private readonly parties = new Map<string, { party: Party; first: Sheet; noticed: Subject }>();
  private readonly blows = new Map<Party, { amount: number; how: Choices }>();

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

  /** One who is its own target is one party. */
  join(party: Party): Party {
    const known = this.parties.get(party.id);
    if (!known) this.parties.set(party.id, { party, first: party.now.sheet, noticed: party.now });
    return known?.party ?? party;
  }

  roll(amount: Amount, secretOf?: string): number {
    const parts: Part[] = [];
    const total = rollAmount(amount, this.dice, parts);
    this.parts.push(...parts.map((part) => (secretOf === undefined ? part : { ...part, secretOf })));
    return total;
  }

  /** Harm of several kinds, dealt together, is one blow. */
  strike(victim: Party, amount: number, how: Choices): void {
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
  tell(actor: Party, title: string, target?: Party): void {
    this.landBlows();
    const entry = this.parties.get((target ?? actor).id);
    if (entry && entry.noticed !== entry.party.now) {
      this.health.notice(this, entry.party, entry.noticed);
      entry.noticed = entry.party.now;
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
    const changed = [...this.parties].filter(([, { party, first }]) => !equal(party.now.sheet, first));
    const sheets = Object.fromEntries(changed.map(([id, { party }]) => [id, party.now.sheet]));
    return { sheets, reports: this.reports, effects: this.effects };
  }
}
