import type { Choices, Sheet } from "../fields";
import type { Value } from "../formula/terms";
import { type Actor, type Badge, type Budgets, NO_FOES, type Situation } from "../game";

/** A character at one instant, and the values that have been worked out from it so far. */
export interface Subject extends Required<Omit<Actor, "id">> {
  readonly options: Choices;
  readonly known: Map<number, Value | readonly Value[]>;
}

/** A character through one action. Each effect gives it a new `now`. */
export interface Creature {
  readonly id: string;
  now: Subject;
}

/** All that a formula can read. */
export interface Frame {
  readonly me: Creature;
  readonly target: Creature;
  /** The row that the action or the field belongs to, and the one that an effect's `each` has reached. */
  readonly row: number;
  readonly inner: number;
  readonly situation: Situation;
  readonly foes: number;
  readonly inEncounter: boolean;
  readonly left: Budgets | undefined;
  readonly reacting: boolean;
  readonly choices: Choices;
  natural: number;
  total: number;
  defence: number;
  /** Its dice are thrown when it is first read. */
  amount: () => number;
}

/** What a formula reads, as bits of `Term.needs`. */
export const NEEDS = { roll: 1, amount: 2, cover: 4 } as const;

const NO_TARGET: Situation = {
  spaces: 0,
  feet: 0,
  cover: 0,
  height: 0,
  ally: false,
  targetFoes: NO_FOES,
  targetHasHadTurn: true,
};
const NO_AMOUNT = (): number => 0;
const NO_CHOICES: Choices = {};

export function frameOf(me: Creature, given: Partial<Frame> = {}): Frame {
  return {
    me,
    target: given.target ?? me,
    row: given.row ?? 0,
    inner: given.inner ?? 0,
    situation: given.situation ?? NO_TARGET,
    foes: given.foes ?? 0,
    inEncounter: given.inEncounter ?? false,
    left: given.left,
    reacting: given.reacting ?? false,
    choices: given.choices ?? NO_CHOICES,
    natural: given.natural ?? 0,
    total: given.total ?? 0,
    defence: given.defence ?? 0,
    amount: given.amount ?? NO_AMOUNT,
  };
}

export function changed(subject: Subject, change: Partial<Pick<Subject, "sheet" | "conditions">>): Subject {
  return { ...subject, ...change, known: new Map() };
}

function sameNames(a: readonly Badge[], b: readonly Badge[]): boolean {
  return a === b || (a.length === b.length && a.every(({ name }, i) => name === b[i].name));
}

/** Remembers each sheet's subject, so that what follows from a sheet is worked out once however often it is asked. */
export class Subjects {
  private readonly latest = new WeakMap<Sheet, Subject>();

  of({ id, sheet, hero, conditions = [], size = 1, flying = false }: Actor, options: Choices): Creature {
    let now = this.latest.get(sheet);
    const stands =
      now?.options === options &&
      now.hero === hero &&
      now.size === size &&
      now.flying === flying &&
      sameNames(now.conditions, conditions);
    if (!now || !stands) {
      now = { sheet, hero, conditions, size, flying, options, known: new Map() };
      this.latest.set(sheet, now);
    }
    return { id, now };
  }
}
