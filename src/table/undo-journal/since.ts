import type { TableChange } from "../table";
import { isOfGround, type Reversal, type Step, type UndoJournal } from "./step";

function keyOf({ collection, id }: TableChange): string {
  return `${collection}/${id}`;
}

/** The records that a step relied on, though it may not have changed them. A turn passes by all who are in the order. */
function usedBy({ changes, named, scenes }: Step): string[] {
  const tokens = changes.flatMap((change) => {
    if (change.collection === "encounters") return change.after?.order.map(({ token }) => token) ?? [];
    return change.collection === "prompts" ? (change.after?.character ?? []) : [];
  });
  return [
    ...[...named, ...tokens].flatMap((id) => [`tokens/${id}`, `characters/${id}`]),
    ...scenes.map((scene) => `scenes/${scene}`),
  ];
}

/** Whether `step` changed any of the records that `other` changed. */
export function overlaps(step: Step, other: Step): boolean {
  const changed = new Set(step.changes.map(keyOf));
  return other.changes.some((change) => changed.has(keyOf(change)));
}

/** Whether `user` relied on any of the records that `step` changed. */
export function reliesOn(user: Step, step: Step): boolean {
  const changed = new Set(step.changes.map(keyOf));
  return usedBy(user).some((key) => changed.has(key));
}

/** The times of the steps that a step made stand or fall: its own, unless it only took others back. */
function timesOf({ at, reversal }: Step): number[] {
  return reversal ? [...reversal.struck, ...reversal.restored] : [at];
}

/** The records that draw later steps into a step's rewind. A scene's ground only goes and comes back with it. */
function tiesOf({ changes, reversal }: Step): string[] {
  const carriesGround = changes.some(
    ({ collection, before, after }) => collection === "scenes" && (!after || (!before && reversal)),
  );
  return changes.filter((change) => !(carriesGround && isOfGround(change))).map(keyOf);
}

/** The undo journal from one moment to the present. */
export class StepsSince {
  /** Oldest first, the step at that very moment included. */
  readonly steps: Step[] = [];
  /** False if the undo journal begins later. */
  readonly complete: boolean = false;
  private readonly struck = new Map<number, boolean>();
  private readonly gamesLeft: { at: number; game: string }[];

  constructor(
    journal: UndoJournal,
    private readonly at: number,
  ) {
    for (const step of journal.latestFirst()) {
      if (step.at >= at) this.steps.push(step);
      this.complete = step.at <= at;
      if (this.complete) break;
    }
    for (const { reversal } of this.steps.reverse()) {
      for (const time of reversal?.struck ?? []) this.struck.set(time, true);
      for (const time of reversal?.restored ?? []) this.struck.set(time, false);
    }
    this.gamesLeft = this.steps.flatMap(({ at, changes }) =>
      changes.flatMap(({ collection, before, after }) =>
        collection === "settings" && before && before.game !== after?.game ? { at, game: before.game } : [],
      ),
    );
  }

  /** The game that was in play just before a step, if the table has changed its game since. */
  gameBefore(time: number): string | undefined {
    return this.gamesLeft.find(({ at }) => at >= time)?.game;
  }

  /** Whether what a step did is still in force. */
  stands({ at, reversal }: Step): boolean {
    if (!reversal) return !this.struck.get(at);
    return (
      reversal.struck.every((time) => this.struck.get(time)) && !reversal.restored.some((time) => this.struck.get(time))
    );
  }

  /**
   * What a rewind takes back: the steps of play on these scenes and on those that it led to, and any that
   * changed the same records. Preparation elsewhere stays.
   */
  toRewind(includingFirst: boolean, where: readonly string[] = []): Step[] {
    const scenes = new Set(where);
    const keys = new Set<string | number>();
    return this.steps.filter((step) => {
      const own = [...tiesOf(step), ...timesOf(step)];
      const follows = step.scenes.some((scene) => scenes.has(scene)) || own.some((key) => keys.has(key));
      if (!(step.at === this.at ? includingFirst : follows)) return false;
      for (const scene of step.scenes) scenes.add(scene);
      for (const key of own) keys.add(key);
      return true;
    });
  }

  /** What taking these steps back comes to, once an undo among them has cancelled out with what it undid. */
  reversalOf(steps: readonly Step[]): Reversal {
    const struck = new Map<number, boolean>();
    for (const { at, reversal } of steps.toReversed()) {
      for (const time of reversal?.restored ?? [at]) struck.set(time, true);
      for (const time of reversal?.struck ?? []) struck.set(time, false);
    }
    const changed = [...struck.keys()].filter((time) => struck.get(time) !== (this.struck.get(time) ?? false));
    return {
      struck: changed.filter((time) => struck.get(time)),
      restored: changed.filter((time) => !struck.get(time)),
    };
  }
}

/** The latest step, still in force, that gave someone a turn in this encounter, whose id is that of the command that began it. */
export function latestTurnChange(journal: UndoJournal, encounter: string): { step: Step; first: boolean } | undefined {
  const struck = new Map<number, boolean>();
  for (const step of journal.latestFirst()) {
    const { at, reversal, changes } = step;
    for (const time of reversal ? timesOf(step) : []) {
      if (!struck.has(time)) struck.set(time, reversal?.struck.includes(time) ?? false);
    }
    if (reversal || struck.get(at)) continue;
    if (step.id === encounter) return { step, first: true };
    // One that only spreads to another scene has no `before` there.
    const passes = changes.some(
      ({ collection, before, after }) =>
        collection === "encounters" &&
        before?.id === encounter &&
        after &&
        (before.turn !== after.turn || before.round !== after.round),
    );
    if (passes) return { step, first: false };
  }
  return undefined;
}
