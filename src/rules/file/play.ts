import { within } from "../../collections";
import { sameName } from "../conditions";
import type { Overrides } from "../fields";
import { type Amount, eachTotal } from "../formula/chance";
import type { Work } from "../formula/work";
import type { Expected, Odds, Target } from "../game";
import type { ReportPart } from "../report";
import { against, consequence, totalOf } from "../rolls";
import type { Action, Result } from "./action";
import { listed } from "./compiling";
import { type Dose, lift, type Rulebook } from "./effects";
import { type Creature, type Frame, frameOf, NEEDS } from "./frame";
import type { Run } from "./run";
import { diceText, sumOf, type Throw, throwSide } from "./sides";

/** An action as it stands against one target, or none. */
export interface Attempt {
  readonly action: Action;
  readonly frame: Frame;
  readonly overrides: Overrides;
}

function sidesOf({ action, frame, overrides }: Attempt): [roll: Throw, against: Throw] {
  const theirs = frameOf(frame.target, {
    situation: frame.situation,
    inEncounter: frame.inEncounter,
    foes: frame.situation.targetFoes.count,
  });
  return [action.roll.at(frame, overrides), action.against.at(frame, overrides, theirs)];
}

function resultAt({ results }: Action, frame: Frame): Result | undefined {
  return results.find(({ holds }) => holds(frame));
}

/** Visits each way in which both sides' dice can fall, with the frame set to it. */
function eachFall(work: Work, frame: Frame, [roll, opposed]: readonly Throw[], visit: (chance: number) => void): void {
  const [bonus, defence] = [totalOf(roll.modifiers), sumOf(opposed)];
  eachTotal(roll.first, work, (natural, a) =>
    eachTotal(roll.otherDice, work, (others, b) =>
      eachTotal(defence, work, (theirs, c) => {
        frame.natural = natural;
        frame.total = natural + others + bonus;
        frame.defence = theirs;
        visit(a * b * c);
      }),
    ),
  );
}

export function oddsOf(book: Rulebook, attempt: Attempt): Odds | undefined {
  const { action, frame } = attempt;
  if (action.results.length < 2) return undefined;
  const sides = sidesOf(attempt);
  let chance = 0;
  eachFall(book.model.file.work, frame, sides, (share) => {
    if (resultAt(action, frame)?.success) chance += share;
  });
  // Sums of twentieths drift in the last place, which would show a certainty as 99%.
  return {
    chance: Math.round(chance * 1e14) / 1e14,
    defence: action.aimed ? sides[1].modifiers : [],
    dice: diceText(sides[1]),
  };
}

export function expectedOf(book: Rulebook, attempt: Attempt): Expected {
  const { action, frame, overrides } = attempt;
  const amount: Amount = sumOf(action.amount.at(frame, overrides));
  const { work } = book.model.file;
  // For each dose, the chance of each amount that it may come to.
  const totals = new Map<Dose, Map<number, number>>();
  const add = (dose: Dose, chance: number): void => {
    const weights = within(totals, dose);
    eachTotal(dose.needs & NEEDS.amount ? amount : 0, work, (total, share) => {
      frame.amount = () => Math.max(0, total);
      eachTotal(dose.applies(frame), work, (applies, likelihood) => {
        if (!applies) return;
        eachTotal(dose.amount(frame), work, (rolled, part) => {
          const dealt = Math.floor(rolled);
          if (dealt > 0) weights.set(dealt, (weights.get(dealt) ?? 0) + chance * share * likelihood * part);
        });
      });
    });
  };

  // Most harm is the same however well the roll went, so it is weighed once for each result.
  const chances = new Map<Result, number>();
  eachFall(work, frame, sidesOf(attempt), (chance) => {
    const result = resultAt(action, frame);
    if (!result) return;
    chances.set(result, (chances.get(result) ?? 0) + chance);
    for (const dose of result.effects.doses) if (dose.needs & NEEDS.roll) add(dose, chance);
  });
  for (const [{ effects }, chance] of chances)
    for (const dose of effects.doses) if (!(dose.needs & NEEDS.roll)) add(dose, chance);

  const expected = { harm: 0, healing: 0 };
  for (const [dose, weights] of totals) {
    const how = dose.how(frame);
    for (const [dealt, chance] of weights) {
      expected[dose.kind] += chance * (dose.kind === "harm" ? book.health.taken(frame.target, dealt, how) : dealt);
    }
  }
  return expected;
}

/** Throws both sides, and says how they compare. A side without dice is the number that the other must beat. */
function contest(run: Run, attempt: Attempt): void {
  const { action, frame } = attempt;
  const [roll, opposed] = sidesOf(attempt);
  const mine = throwSide(roll, frame.me.id, run.dice);
  const opposer = action.opposerAt(frame);
  const theirs = throwSide(opposed, opposer, run.dice);
  [frame.natural, frame.total, frame.defence] = [mine.natural, mine.total, theirs.total];
  const rolled = action.roll.isEmpty ? [] : mine.parts;
  if (action.against.isEmpty) run.parts.push(...rolled);
  else if (opposed.first === 0) run.parts.push(...rolled, against(opposed.label, theirs.total, opposer));
  else if (roll.first === 0 && rolled.length > 0)
    run.parts.push(...theirs.parts, against(roll.label, mine.total, frame.me.id));
  else run.parts.push(...rolled, { kind: "text", text: "against" }, ...theirs.parts);
}

function verdict({ results }: Action, { label, success }: Result): ReportPart {
  return results.length < 2 ? consequence(label) : { kind: "result", text: label, tone: success ? "hit" : "miss" };
}

export function play(
  book: Rulebook,
  run: Run,
  attempt: Attempt,
  targets: readonly (Target & { creature: Creature })[],
): void {
  const { action, frame, overrides } = attempt;
  const { me } = frame;
  const [title, area] = [action.title(frame), action.areaAt(frame)];
  const planned = action.amount.at(frame, overrides);
  let amount: number | undefined;
  frame.amount = () => {
    if (amount !== undefined) return amount;
    const { total, parts } = throwSide(planned, me.id, run.dice);
    if (planned.first !== 0 || total !== 0) run.parts.push({ kind: "text", text: planned.label }, ...parts);
    amount = Math.max(0, total);
    return amount;
  };
  const spent = book.model.conditions.filter(
    ({ data }) =>
      (data.readies && frame.reacting) || listed(data.ends_after).some((tag) => action.roll.hasTag(tag, frame)),
  );

  // An area has a line of its own, which says nothing of who is in it: the actor may not see them all.
  if (area) {
    run.parts.push({ kind: "text", text: `${area.feet}-foot ${area.shape}` });
    frame.amount();
    run.tell(me, title);
  }
  // What the action does to its actor counts from its end, and not against its later targets.
  const actor = me.now;
  let last = frame;
  for (const target of action.aimed ? targets : [undefined]) {
    last = target ? { ...frame, target: target.creature, situation: target.situation } : frame;
    const facing = { ...last, me: { id: me.id, now: actor } };
    contest(run, { action, frame: facing, overrides: { ...overrides, ...target?.overrides } });
    [last.natural, last.total, last.defence] = [facing.natural, facing.total, facing.defence];
    const result = resultAt(action, facing);
    if (result) run.parts.push(verdict(action, result));
    result?.effects.run(run, last);
    if (target) {
      if (run.parts.length === 0) run.parts.push(consequence("Done"));
      run.tell(me, title, target.creature);
    }
  }
  for (const condition of spent)
    if (actor.conditions.some(({ name }) => sameName(name, condition.label))) lift(run, me, condition);
  action.afterwards.run(run, last);
  if (!action.aimed && run.parts.length === 0) run.parts.push(consequence("No effect"));
  run.tell(me, title);
}
