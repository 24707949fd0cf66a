import equal from "fast-deep-equal";
import { samePoint } from "../map/plane";
import { isRefusal } from "../refusal";
import type { CommandOf } from "../table/commands/schema";
import type { Character, Prompt } from "../table/records/play";
import { judgeAction } from "../table/verdicts/aiming";
import { lacking, leftOf } from "../table/verdicts/turn-budget";
import type { TokenView } from "../table/view/records";
import type { Ability } from "./abilities";
import { type Advance, advance, flight } from "./advance";
import { type Move, type Place, Position } from "./position";
import { ENDS, reasonFor } from "./reasons";
import { type SideKnowledge, type Source, sideSees } from "./side-knowledge";
import { bestStrike, isFree, type Strike, usable } from "./strikes";
import { newTurnCache, type TurnCache } from "./surroundings";
import { OPEN_GROUND } from "./worth";

export type TurnStep = CommandOf<"move" | "act" | "set-door" | "next-turn">;

/** What the table doesn't record of a turn in progress. */
export interface SoFar {
  /** The actions taken that cost nothing. */
  readonly usedFree: readonly string[];
  /** It makes no more moves: it has found its place, or met something unseen. */
  readonly stuck: boolean;
  /** Its action went on a further move. */
  readonly dashed: boolean;
}

export const TURN_START: SoFar = { usedFree: [], stuck: false, dashed: false };

/** A turn is ended after so many choices, since a game's actions may grant each other without end. */
export const MOST_CHOICES = 40;

/**
 * After one of a choice's commands: whether the rest are off, and if so, what to choose afresh with. A move may stop
 * before its end, take a foe out of sight, or change the one who makes it.
 */
export function interruption(choice: Choice, done: TurnStep, now: TokenView, source: Source): SoFar | undefined {
  if (done.type !== "move") return undefined;
  const fellShort = !samePoint(done.path.at(-1) ?? done.from, now.at);
  const lostSight = choice.foe !== undefined && !sideSees(source, now, choice.foe);
  const changed = !equal(source.get("characters", now.id), choice.character);
  return fellShort || lostSight || changed ? { ...choice.before, stuck: fellShort } : undefined;
}

/** Its move comes first, and then its ability. */
export type Plan =
  | Strike
  | Advance
  | { readonly kind: "flee" | "shift"; readonly move: Move; readonly ability?: Ability }
  | { readonly kind: "prepare"; readonly move?: undefined; readonly ability: Ability };

/** A turn as far as the next die, door or corner. Once its commands have run, choose again: the last is `next-turn`. */
export interface Choice {
  readonly commands: readonly TurnStep[];
  /** As it was when this was chosen. */
  readonly character?: Character;
  /** The one that it aims at. */
  readonly foe?: string;
  /** The game expects no harm of its attack. */
  readonly futile?: boolean;
  /** What it was chosen with, and what to pass to the next choice. */
  readonly before: SoFar;
  readonly soFar: SoFar;
  /** Such as "Behind the fence, then shoots Wren: 65%". */
  reason(): string;
}

/** A shift to a safer place is worth watching only if it gains this much. */
const WORTH_A_SHIFT = 0.004;

function runAway(position: Position, abilities: readonly Ability[]): Plan | undefined {
  const move = flight(position);
  const dash = abilities.find(({ use }) => use === "dash");
  if (move && move.place.spot !== position.me.spot) {
    const slip =
      position.foes.some((foe) => position.grips(foe, position.me.spot)) && abilities.find(({ use }) => use === "slip");
    return slip ? { kind: "prepare", ability: slip } : { kind: "flee", move, ability: dash };
  }
  // Cornered, it fights where it stands.
  return bestStrike(position, abilities, ({ here }) => [here]);
}

function shift(position: Position): Plan | undefined {
  const { here } = position;
  // One that is at grips with a foe moves only round it.
  const holdsOn = position.temper !== "skirmish" && here.pressed > 0;
  const move = position.bestMove(({ spot, drawback, pressed }) => {
    if (spot === here.spot) return WORTH_A_SHIFT - drawback;
    return holdsOn && pressed === 0 ? undefined : -drawback;
  });
  return move && move.place.spot !== here.spot ? { kind: "shift", move } : undefined;
}

function anywhere({ places }: Position): readonly Place[] {
  return places;
}

function withinAStep(position: Position): readonly Place[] {
  return position.walker.used.steps > 0 ? [position.here] : position.placesAround;
}

function hasFoeInReach({ me, foes, cache, adjacent }: Position): boolean {
  const spaces = Math.max(adjacent, cache.abilities.threat(me.fighter, me.fighter).reach);
  return foes.some(({ spot }) => {
    const { distance, blocked } = cache.map.line(me.spot, spot);
    return !blocked && distance <= spaces;
  });
}

function planFor(position: Position, { usedFree, dashed }: SoFar): Plan | undefined {
  const { me, temper, foes, cache, walker } = position;
  if (me.token.down) return undefined;
  const abilities = usable(position, usedFree);
  const rise = abilities.find(({ use }) => use === "rise");
  if (rise) return { kind: "prepare", ability: rise };
  if (temper === "flee" && me.fighter.health <= me.fighter.fullHealth / 2) return runAway(position, abilities);

  const strike = bestStrike(position, abilities, temper === "guard" ? withinAStep : anywhere);
  if (strike) return strike;
  if (temper === "guard" || position.rooted || (walker.used.steps > 0 && walker.used.spent >= walker.rate))
    return undefined;

  const hasActed = !dashed && (usedFree.length > 0 || abilities.length < position.abilities.length);
  if (hasActed && temper === "skirmish") return foes.length > 0 ? shift(position) : undefined;
  if (hasActed && hasFoeInReach(position)) return cache.map.isDoorway(me.spot) ? shift(position) : undefined;
  let range = 1;
  for (const each of cache.abilities.of(me.fighter))
    if (each.spec.kind === "attack") range = Math.max(range, each.range ?? 0);
  const dash = abilities.find(({ use }) => use === "dash");
  const onward = advance(position, range, dash);
  return onward && (onward.move.place.spot !== me.spot || onward.door) ? onward : undefined;
}

/** Whether it can neither move nor pay for anything, which spares looking round. */
function isSpent(known: SideKnowledge, token: TokenView, { stuck }: SoFar, { abilities }: TurnCache): boolean {
  const left = leftOf(known.ground.grid, token);
  const character = known.character(token.id);
  if (!character || left.action > 0 || (left.move > 0 && !stuck)) return false;
  return abilities.of(abilities.fighterOf(character), left).every(({ preview }) => lacking(preview.cost, left));
}

function ending(): string {
  return ENDS;
}

/** What a token does next in its turn, on what its side knows. It rolls no die, and the same question gets the same answer. */
export function chooseTurn(
  known: SideKnowledge,
  token: TokenView,
  soFar = TURN_START,
  cache = newTurnCache(known),
): Choice {
  if (isSpent(known, token, soFar, cache)) {
    const commands: TurnStep[] = [{ type: "next-turn", scene: token.scene }];
    return { commands, character: undefined, foe: undefined, futile: false, before: soFar, soFar, reason: ending };
  }
  const position = new Position(known, token, cache, soFar.stuck);
  const plan = planFor(position, soFar);
  const { move, ability } = plan ?? {};
  const strike = plan?.kind === "strike" ? plan : undefined;
  const { id, at: from, scene } = token;
  const target = strike?.target?.token.id;
  const commands: TurnStep[] = [];
  if (move && move.place.spot !== position.me.spot) {
    const { elevation } = move.place.spot;
    commands.push({ type: "move", token: id, from, path: move.path.slice(), elevation, asPlayer: true });
  }
  if (plan?.kind === "advance" && plan.door) commands.push({ type: "set-door", door: plan.door, open: true });
  if (ability)
    commands.push({ type: "act", token: id, action: ability.spec.id, choices: {}, target, aim: strike?.aim });
  if (!plan) commands.push({ type: "next-turn", scene });
  return {
    commands,
    character: known.character(id),
    foe: strike?.heals ? undefined : target,
    futile: strike?.futile ?? false,
    before: soFar,
    soFar: {
      usedFree: ability && isFree(ability.preview) ? [...soFar.usedFree, ability.spec.id] : soFar.usedFree,
      stuck: soFar.stuck || plan?.kind === "shift",
      dashed: soFar.dashed || ability?.use === "dash",
    },
    reason() {
      return reasonFor(position, plan);
    },
  };
}

/** The most harmful of the actions that a prompt offers as a reaction, if the rules allow any. */
export function chooseReaction(
  known: SideKnowledge,
  token: TokenView,
  [id, { reaction }]: readonly [id: string, prompt: Prompt],
  { abilities }: TurnCache = newTurnCache(known),
): CommandOf<"act"> | undefined {
  const target = known.tokens.find((each) => each.id === reaction?.target);
  const [character, theirs] = [known.character(token.id), target && known.character(target.id)];
  if (!reaction || !target || target.down || !character || !theirs) return undefined;
  const victim = abilities.fighterOf(theirs);
  const harm = (ability: Ability): number => abilities.prospect(ability, victim, OPEN_GROUND).harm;
  const tokens = known.tokens.map((each) => (each === target ? { ...target, ...reaction.place } : each));
  const best = abilities
    .of(abilities.fighterOf(character), undefined, true)
    .filter((ability) => reaction.actions.includes(ability.spec.id) && harm(ability) > 0)
    .sort((a, b) => harm(b) - harm(a))
    .find(({ spec }) => {
      const aimed = judgeAction({ ...known, tokens }, token, { action: spec.id, target: target.id, reaction: id });
      return !isRefusal(aimed) && !aimed.objection;
    });
  return best && { type: "act", token: token.id, action: best.spec.id, choices: {}, reaction: id };
}
