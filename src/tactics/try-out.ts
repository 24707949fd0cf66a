import equal from "fast-deep-equal";
import { patched } from "../collections";
import { isRefusal } from "../refusal";
import { NOTHING } from "../rules/define-game";
import type { Dice } from "../rules/dice/term";
import type { ActionSpec, Intent } from "../rules/game";
import { rangeOf } from "../table/verdicts/aiming";
import type { Abilities, Ability, Fighter } from "./abilities";
import { inflicted } from "./threat";
import { OPEN_GROUND } from "./worth";

export const MIDDLING: Dice = { roll: (sides) => Math.ceil(sides / 2) };

type Tried = Pick<Ability, "spec" | "intent" | "preview">;

/** What a fighter's action is for, if anything. `left` names what is left of its turn. */
export function tryOut(
  abilities: Abilities,
  fighter: Fighter,
  spec: ActionSpec,
  intent: Intent,
  left: string,
): Ability | undefined {
  const fresh = abilities.freshOf(fighter);
  // What wounds don't change has been tried already. Of the rest, only healing shows itself once they are there.
  const tried = fresh === fighter ? [] : abilities.of(fresh, intent.left, intent.outOfTurn !== undefined);
  const key = `${spec.id}${left}`;
  const idle = fresh.idle.get(key);
  if (idle && (idle.band !== undefined || fighter.health === fighter.fullHealth)) return undefined;
  const preview = abilities.game.preview(intent);
  if (isRefusal(preview)) return undefined;
  const same = tried.find((each) => each.spec.id === spec.id && equal(each.preview, preview));
  const ability = same ?? resolved(abilities, fighter, { spec, intent, preview });
  if (!ability && fresh === fighter) fresh.idle.set(key, preview);
  return ability;
}

/** Resolves an action, against a copy of its actor if need be, and reads what it is for from the outcome. */
function resolved(abilities: Abilities, fighter: Fighter, tried: Tried): Ability | undefined {
  const { spec, intent, preview } = tried;
  const { game, known } = abilities;
  const range = preview.band === undefined ? undefined : rangeOf(known, preview.band);
  const copy = abilities.asTarget(fighter);
  const outcome = game.resolve(intent, range === undefined ? [] : [copy], MIDDLING);
  const { effects, sheets } = isRefusal(outcome) ? NOTHING : outcome;
  const own = effects.filter(({ character }) => character === fighter.actor.id);
  const grants = own.flatMap((effect) => (effect.kind === "budget" && effect.change > 0 ? [effect] : []));
  const times = grants.reduce((sum, { budget, change }) => (budget === "move" ? sum : sum + change), 1);
  const heals =
    range !== undefined &&
    game.expected(intent, abilities.asTarget(fighter, patched(OPEN_GROUND, { ally: true }))).healing > 0;
  const ability: Ability = {
    spec,
    preview,
    intent,
    user: abilities.freshOf(fighter),
    range,
    times,
    heals,
    recovers: 0,
    use: undefined,
    against: new Map(),

    worths: new Map(),
  };
  if (range !== undefined) {
    const { harm, healing } = game.expected(intent, copy);
    if (harm + healing > 0) return ability;
    // Its own kind may be immune to what it gives.
    const { anyone } = abilities;
    if (inflicted(abilities, intent, anyone) && game.expected(intent, abilities.asTarget(anyone)).harm === 0)
      return patched(ability, { use: "hinder" });
    return spec.kind === "attack" ? ability : undefined;
  }

  const added = own.flatMap((effect) => (effect.kind === "add-condition" ? [{ name: effect.name }] : []));
  const after = abilities.changed(fighter, added, sheets[fighter.actor.id]);
  if (after.health > fighter.health) return { ...ability, recovers: after.health - fighter.health };
  if (grants.some(({ budget }) => budget === "move")) return { ...ability, use: "dash" };
  if (own.some(({ kind }) => kind === "remove-condition") && !preview.cost.action) return { ...ability, use: "rise" };
  const slips =
    added.length > 0 &&
    fighter === ability.user &&
    abilities.punishes(fighter, fighter) &&
    !abilities.punishes(fighter, after);
  return slips ? { ...ability, use: "slip" } : undefined;
}
