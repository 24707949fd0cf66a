import { sum } from "../../numbers";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { DICE_LIMITS, type DiceTerm, facesOf, passes, passing, sizeOf, worth } from "./term";

/** Each total that can come up, with its chance. */
export type Distribution = ReadonlyMap<number, number>;

/** Enough for `40d10`, `10d10kh5` or `10d10!`. */
const MOST_STEPS = 3_000_000;
const MOST_SIDES = 10_000;
const TOO_MANY_OUTCOMES = refuse("too-many-outcomes", "These dice can fall in too many ways to work out their odds.");

/** All that matters about the dice thrown so far. */
interface Pool {
  /** The highest or lowest dice, which the term would keep or drop, the most extreme first. */
  readonly selected: readonly number[];
  /** What the others add to the term. */
  readonly rest: number;
  chance: number;
}

function add(pools: Map<string | number, Pool>, pool: Pool): void {
  const key = pool.selected.length > 0 ? `${pool.rest} ${pool.selected}` : pool.rest;
  const same = pools.get(key);
  if (same) same.chance += pool.chance;
  else pools.set(key, pool);
}

/** One throw, after its rerolls. */
function oneThrow(term: DiceTerm): Distribution {
  const { reroll, sides } = term;
  const faces = facesOf(term);
  const barred = reroll ? sizeOf(passing(reroll.on, faces)) : 0;
  const chances = new Map<number, number>();
  for (let face = faces[0]; face <= faces[1]; face++) {
    const stands = !reroll || !passes(reroll.on, face);
    if (reroll?.once) chances.set(face, (Number(stands) + barred / sides) / sides);
    else if (stands) chances.set(face, 1 / (sides - barred));
  }
  return chances;
}

/** Keeping most of the dice is dropping the others, which leaves fewer to remember. */
function fewestSelected({ select, count, explode }: DiceTerm): DiceTerm["select"] {
  if (!select || (explode && !explode.compound) || select.count * 2 <= count + 1) return select;
  return { keep: !select.keep, highest: !select.highest, count: Math.max(0, count - select.count) };
}

/** The exact odds of what `rollTerm` totals, or a refusal if they would take long to work out. */
export function distributionOf(term: DiceTerm): Distribution | Refusal {
  const { explode } = term;
  if (term.sides > MOST_SIDES) return TOO_MANY_OUTCOMES;
  const lone = { ...term, count: 1, select: undefined, success: undefined };
  const faces = explode?.compound
    ? distributionOf({ ...lone, explode: { ...explode, compound: false } })
    : oneThrow(term);
  if (isRefusal(faces)) return faces;
  const select = fewestSelected(term);
  const withDie = ({ selected, rest }: Pool, value: number, chance: number): Pool => {
    if (!select) return { selected, rest: rest + worth(term, value), chance };
    const sorted = [...selected, value].sort((a, b) => (select.highest ? b - a : a - b));
    const [other] = sorted.splice(select.count);
    return { selected: sorted, rest: select.keep || other === undefined ? rest : rest + worth(term, other), chance };
  };

  let steps = 0;
  let pools: Pool[] = [{ selected: [], rest: 0, chance: 1 }];
  for (let die = 0; die < term.count; die++) {
    const settled = new Map<string | number, Pool>();
    for (let explosions = 0; pools.length > 0; explosions++) {
      steps += pools.length * faces.size * (1 + (select?.count ?? 0));
      if (steps > MOST_STEPS) return TOO_MANY_OUTCOMES;
      const exploding = new Map<string | number, Pool>();
      for (const [value, chance] of faces) {
        const again = explode?.compound === false && explosions < DICE_LIMITS.explosions && passes(explode.on, value);
        for (const pool of pools) add(again ? exploding : settled, withDie(pool, value, pool.chance * chance));
      }
      pools = [...exploding.values()];
    }
    pools = [...settled.values()];
  }

  const totals = new Map<number, number>();
  for (const { selected, rest, chance } of pools) {
    const total = select?.keep ? sum(selected.map((value) => worth(term, value))) : rest;
    totals.set(total, (totals.get(total) ?? 0) + chance);
  }
  return new Map([...totals].sort(([a], [b]) => a - b));
}
