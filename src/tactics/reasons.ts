import { propName } from "../map/props/prop";
import { isRefusal } from "../refusal";
import { type AimedAction, aimAction } from "../table/verdicts/aiming";
import { attackLine } from "../tokens/attack";
import { capitalized, listOf } from "../words";
import type { Advance } from "./advance";
import type { Plan } from "./choose-turn";
import type { Move, Position } from "./position";
import type { Strike } from "./strikes";
import { MELEE } from "./threat";

export const ENDS = "Ends its turn";

/** What stands between a move's end and the foes that can shoot there, if it didn't at the start. */
function shelterOf({ known, me, foes, cache }: Position, { place: { spot } }: Move): string | undefined {
  const isOpen = (from: typeof spot, to: typeof spot): boolean => {
    const { blocked, cover } = cache.map.line(from, to);
    return !blocked && cover === 0;
  };
  const foe = foes.find((each) => each.threat.shot > 0 && isOpen(me.spot, each.spot) && !isOpen(spot, each.spot));
  const { obstacle } = foe ? attackLine(known.ground, { ...me.token, ...spot }, foe.token, [], Infinity) : {};
  const prop = obstacle && known.ground.propOf(obstacle.id);
  if (prop) return propName(prop).toLowerCase();
  return obstacle?.kind === "ground" ? "rise" : obstacle?.kind.replace("secret-door", "wall");
}

function describeMove(position: Position, move: Move): string {
  const { me, foes, cache } = position;
  const { spot } = move.place;
  const nearest = (from: typeof spot): number =>
    Math.min(...foes.map((foe) => cache.map.line(from, foe.spot).distance));
  const shelter = move.place.pressed === 0 && shelterOf(position, move);
  if (shelter) return `Behind the ${shelter}`;
  if (nearest(spot) > nearest(me.spot)) return "Backs away";
  if (nearest(spot) < nearest(me.spot)) return "Closes in";
  return cache.map.isDoorway(me.spot) && !cache.map.isDoorway(spot) ? "Clears the doorway" : "Steps aside";
}

/** A strike as the rules will judge it, once its move is made. */
function aimOf({ known, me }: Position, { move, ability, target, aim }: Strike): AimedAction | undefined {
  const moved = { ...me.token, at: move.place.spot.at, elevation: move.place.spot.elevation };
  const tokens = known.tokens.map((token) => (token === me.token ? moved : token));
  const aimed = aimAction({ ...known, tokens }, moved, { action: ability.spec.id, target: target?.token.id, aim });
  return isRefusal(aimed) ? undefined : aimed;
}

function describeAction(position: Position, strike: Strike): string {
  const { ability, target, heals } = strike;
  const { label } = ability.spec;
  const aimed = aimOf(position, strike);
  if (strike.aim) {
    const caught = aimed?.targets.filter(({ token }) => heals || !token.down).map(({ token }) => token.name) ?? [];
    return `${heals ? "heals" : "catches"} ${listOf(caught)} with ${label}`;
  }
  if (!target || target === position.me) return `heals itself with ${label}`;
  const distance = aimed?.line?.distance ?? 0;
  const isShot = (ability.range ?? 0) > MELEE && distance > position.adjacent && !ability.spec.deliberate;
  const verb = heals ? "heals" : isShot ? "shoots" : "attacks";
  const chance = aimed?.odds ? `: ${Math.round(aimed.odds.chance * 100)}%` : "";
  if (ability.use === "hinder") return `uses ${label} on ${target.token.name}${chance}`;
  return `${verb} ${target.token.name} with ${label}${chance}`;
}

function describeAdvance({ me }: Position, { move, goal: { name, seen }, door }: Advance): string {
  const going = name === undefined ? "Searches" : seen ? `Closes on ${name}` : `Goes to where it last saw ${name}`;
  if (!door) return going;
  return move.place.spot === me.spot ? "Opens the door" : `${going}, and opens the door`;
}

function describeEnd({ me, temper, foes, left, walker }: Position): string {
  if (me.token.down) return "Is down";
  if (walker.used.steps > 0 || left.action === 0) return ENDS;
  if (temper === "guard") return "Holds its ground";
  return foes.length === 0 ? "Waits: it sees no foe" : "Waits: it can't get at anyone";
}

export function reasonFor(position: Position, plan: Plan | undefined): string {
  if (!plan) return describeEnd(position);
  const dash = plan.ability ? `, with ${plan.ability.spec.label}` : "";
  switch (plan.kind) {
    case "strike": {
      const action = describeAction(position, plan);
      const { move, heals, target } = plan;
      if (move.place.spot === position.me.spot) return capitalized(action);
      return `${heals && target ? "Comes to help" : describeMove(position, move)}, then ${action}`;
    }
    case "advance":
      return describeAdvance(position, plan) + dash;
    case "flee":
      return `Is hurt, and flees${dash}`;
    case "shift":
      return describeMove(position, plan.move);
    case "prepare":
      return `${plan.ability.spec.label}, then ${plan.ability.use === "slip" ? "flees" : "goes on"}`;
  }
}
