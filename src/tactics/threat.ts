import { patched } from "../collections";
import { isRefusal } from "../refusal";
import type { Dice } from "../rules/dice/term";
import type { Intent } from "../rules/game";
import type { Abilities, Ability, Fighter } from "./abilities";
import { OPEN_GROUND, type Setting } from "./worth";

/** The share of a fighter's full health that a foe's turn is expected to take. */
export interface Threat {
  readonly melee: number;
  readonly reach: number;
  readonly shot: number;
  readonly shotAtCover: number;
  readonly range: number;
  /** If the fighter walks out of its reach. */
  readonly parting: number;
}

/** An attack that reaches no farther than this, in spaces, is made hand to hand. */
export const MELEE = 3;
/** To cost a foe one whole turn is worth as much as this share of its health. */
const A_TURN = 0.25;
/** A condition is counted on for no more rounds than this. */
const LONGEST = 2;

export function weighThreat(abilities: Abilities, foe: Fighter, victim: Fighter): Threat {
  const most = { melee: 0, reach: 0, shot: 0, shotAtCover: 0, range: 0, parting: 0 };
  for (const ability of abilities.of(foe)) {
    const { range, times } = ability;
    if (range === undefined || ability.use === "hinder" || (ability.preview.area && range <= MELEE)) continue;
    const share = (setting: Partial<Setting>): number => {
      const { harm } = abilities.prospect(ability, victim, patched(OPEN_GROUND, setting));
      return Math.min(1, (times * harm) / victim.fullHealth);
    };
    const far = { distance: Math.min(range, MELEE + 1) };
    if (range <= MELEE && share({}) > most.melee) {
      Object.assign(most, { melee: share({}), reach: range, parting: share({}) / times });
    } else if (range > MELEE && share(far) > most.shot) {
      Object.assign(most, { shot: share(far), shotAtCover: share({ ...far, cover: 1 }), range });
    }
  }
  if (!abilities.punishes(foe, victim)) most.parting = 0;
  return most;
}

/** Whoever rolls first, and whether high or low is good, one of these makes an action succeed if any dice can. */
function extremeDice(): Dice[] {
  return [true, false].flatMap((firstHigh) =>
    [true, false].map((restHigh) => {
      let rolled = 0;
      return { roll: (sides: number) => ((rolled++ === 0 ? firstHigh : restHigh) ? sides : 1) };
    }),
  );
}

/** A target under the new conditions that an action can give it, and for how many rounds. */
export function inflicted(
  abilities: Abilities,
  intent: Intent,
  target: Fighter,
): { after: Fighter; rounds: number } | undefined {
  const aimedAt = abilities.asTarget(target);
  const had = target.conditions.map(({ name }) => name);
  for (const dice of extremeDice()) {
    const outcome = abilities.game.resolve(intent, [aimedAt], dice);
    if (isRefusal(outcome)) return undefined;
    const added = outcome.effects.filter((effect) => effect.kind === "add-condition");
    // To begin one of its own afresh, as in concentrating, would end what the old one keeps up.
    const own = added.filter(({ character }) => character === intent.actor.id);
    if (own.some(({ name }) => intent.actor.conditions?.some((each) => each.name === name))) return undefined;
    const given = added.flatMap(({ character, name, rounds }) => (character === aimedAt.id ? [{ name, rounds }] : []));
    const after = abilities.changed(target, given, outcome.sheets[aimedAt.id]);
    const news = after.conditions.filter(({ name }) => !had.includes(name));
    if (news.length > 0) return { after, rounds: Math.max(...news.map(({ rounds = 1 }) => rounds)) };
  }
  return undefined;
}

/** What a condition is worth once it is given, as a share of health: by the harm that it spares, and lays its bearer open to. */
export function hindranceOf(abilities: Abilities, { intent, user }: Ability, target: Fighter): number {
  const { after, rounds = 0 } = inflicted(abilities, intent, target) ?? {};
  if (!after) return 0;
  const harm = (from: Fighter, to: Fighter): number => {
    // A condition that lies in a sheet would be lost with its wounds.
    const inSheet = from === after && after.actor.sheet !== target.actor.sheet;
    const { melee, shot } = inSheet ? weighThreat(abilities, from, to) : abilities.threat(from, to);
    return Math.max(melee, shot);
  };
  const [dealt, taken] = [harm(target, user), harm(user, target)];
  const still = after.status.down || after.status.hindered ? 0 : harm(after, user);
  const spared = dealt > 0 ? 1 - still / dealt : 0;
  const opened = taken > 0 ? Math.min(1, harm(user, after) / taken - 1) : 0;
  return Math.max(0, spared + opened / 2) * Math.min(rounds, LONGEST) * A_TURN;
}
