import equal from "fast-deep-equal";
import { patched, within } from "../collections";
import { isRefusal } from "../refusal";
import type { Dice } from "../rules/dice/term";
import {
  type ActionSpec,
  type Actor,
  type Budgets,
  type Game,
  type Intent,
  NO_FOES,
  ONE_ACTION,
  type Preview,
  type Situation,
  type Status,
  type Target,
} from "../rules/game";
import { actorOf } from "../table/game";
import type { Character } from "../table/records/play";
import { rangeOf } from "../table/verdicts/aiming";
import type { Knowledge } from "../table/verdicts/knowledge";
import { hindranceOf, inflicted, type Threat, weighThreat } from "./threat";
import { OPEN_GROUND, type Prospect, type Recipient, type Setting, Worth } from "./worth";

/** An action, and what trying it out has shown that it is for. */
export interface Ability {
  readonly spec: ActionSpec;
  readonly preview: Preview;
  readonly intent: Intent;
  /** In spaces; absent if it has no target. */
  readonly range?: number;
  /** How often the turn gives it: an attack may grant more of its kind. */
  readonly times: number;
  /** Whether it can heal a target. */
  readonly heals: boolean;
  /** What it heals its own actor, with no target. */
  readonly recovers: number;
  /**
   * `dash` grants a move, `rise` ends a condition of its actor, `slip` lets it leave a foe's reach unpunished, and
   * `hinder` only gives its target a condition.
   */
  readonly use?: "dash" | "rise" | "slip" | "hinder";
  readonly against: Map<Fighter, Map<number, Prospect>>;
  readonly hindrances: Map<Fighter, number>;
  readonly worths: Map<Fighter, Worth[]>;
}

/** A character as it now is. Those that are alike share one. */
export interface Fighter {
  readonly actor: Actor;
  readonly status: Status;
  /** Its first track with a limit is taken for its health. */
  readonly health: number;
  readonly fullHealth: number;
  readonly abilities: Map<string, readonly Ability[]>;
  readonly threats: Map<Fighter, Threat>;
  /** The same, under the same conditions, but unhurt. Harm is weighed against this, so that few are ever weighed. */
  fresh?: Fighter;
}

/** A `Worth` takes about as much room as so many answers. */
const WORTH_SIZE = 30;

const MIDDLING: Dice = { roll: (sides) => Math.ceil(sides / 2) };

export function healthOf({ tracks }: Pick<Status, "tracks">): [left: number, full: number] {
  const track = tracks.find(({ of }) => of !== undefined);
  return track?.of ? [Math.max(0, track.of - track.taken), track.of] : [1, 1];
}

/** Of two actors with the same sheet. */
export function isAlike(a: Actor, b: Actor): boolean {
  if (a.hero !== b.hero || a.size !== b.size || a.flying !== b.flying) return false;
  const mine = a.conditions ?? [];
  const theirs = b.conditions ?? [];
  return (
    mine === theirs ||
    (mine.length === theirs.length &&
      mine.every(({ name, rounds }, i) => name === theirs[i].name && rounds === theirs[i].rounds))
  );
}

/** Asks a game what its characters can do, and what would come of it, once for each question. It knows no game. */
export class Abilities {
  /** How many answers it holds. */
  size = 0;
  readonly game: Game;
  private checks?: readonly string[];
  private readonly latest = new Map<string, { readonly character: Character; readonly fighter: Fighter }>();
  private readonly bySheet = new WeakMap<Character["sheet"], Fighter[]>();
  private readonly freshOnes = new Map<string, Fighter>();

  constructor(private readonly known: Knowledge) {
    this.game = known.game;
  }

  fighterOf(character: Character): Fighter {
    const latest = this.latest.get(character.id);
    if (latest?.character === character) return latest.fighter;
    const fighter = this.alikeTo(actorOf(character));
    this.latest.set(character.id, { character, fighter });
    return fighter;
  }

  private alikeTo(actor: Actor): Fighter {
    const met = this.bySheet.get(actor.sheet) ?? [];
    for (const fighter of met) if (isAlike(fighter.actor, actor)) return fighter;
    const fighter = this.meet(patched(actor, { id: "actor" }));
    this.bySheet.set(actor.sheet, met.concat(fighter));
    return fighter;
  }

  /** Those that a player could choose with so much of the turn `left`, whether or not it pays for them. */
  of(fighter: Fighter, left: Budgets = fighter.status.budgets ?? ONE_ACTION, offered = false): readonly Ability[] {
    let key = offered ? "offered" : "";
    for (const name in left) if (name !== "move") key += ` ${left[name]}`;
    return fighter.abilities.get(key) ?? this.tryAll(fighter, left, offered, key);
  }

  private tryAll(fighter: Fighter, left: Budgets, offered: boolean, key: string): readonly Ability[] {
    const { actor } = fighter;
    const options = this.known.settings.gameOptions;
    const base = { actor, choices: {}, overrides: {}, foes: NO_FOES, inEncounter: true, options };
    const turn = { left: { ...left, move: 1 }, ...(offered && { outOfTurn: "offered" as const }) };
    // Checks include plain harm and healing, which are for keeping count and no move in the game.
    this.checks ??= this.game.checks(options).map(({ id }) => id);
    const abilities: Ability[] = [];
    for (const spec of this.game.actions(actor, options)) {
      const { id, gmOnly, untrained, kind } = spec;
      if (this.checks.includes(id) || gmOnly || untrained || (kind !== "attack" && kind !== "other")) continue;
      const ability = this.tryOut(fighter, spec, { action: id, ...base, ...turn });
      if (ability) abilities.push(ability);
    }
    fighter.abilities.set(key, abilities);
    this.size += 10 * abilities.length;
    return abilities;
  }

  worthOf(ability: Ability, recipient: Recipient): Worth {
    const { fighter, ally, flanked, hasHadTurn } = recipient;
    const index = Math.min(3, flanked) * 4 + Number(ally) * 2 + Number(hasHadTurn);
    return ability.worths.get(fighter)?.[index] ?? this.weighWorth(ability, recipient, index);
  }

  private weighWorth(ability: Ability, { fighter, ally, flanked, hasHadTurn }: Recipient, index: number): Worth {
    const known = ability.worths.get(fighter) ?? [];
    known[index] = new Worth(this, ability, { fighter, ally, flanked, hasHadTurn });
    ability.worths.set(fighter, known);
    this.size += WORTH_SIZE;
    return known[index];
  }

  prospect(ability: Ability, target: Fighter, setting: Setting): Prospect {
    const prospects = within(ability.against, this.freshOf(target));
    const distance = Math.min(1023, Math.ceil(setting.distance));
    const height = Math.max(-3, Math.min(3, setting.height));
    const cover = Math.min(7, setting.cover);
    const pressed = Math.min(3, setting.pressed);
    const flanked = Math.min(3, setting.flanked);
    const facts = Number(setting.ally) * 2 + Number(setting.hasHadTurn);
    const key = ((((distance * 8 + cover) * 8 + height + 3) * 4 + pressed) * 4 + flanked) * 4 + facts;
    let prospect = prospects.get(key);
    if (!prospect) {
      const intent = patched(ability.intent, { foes: { count: pressed, organized: 0 } });
      const aimedAt = this.asTarget(this.freshOf(target), patched(setting, { distance, height, cover, flanked }));
      const hindrance = this.hindrance(ability, this.freshOf(target));
      const { harm, healing } =
        ability.use === "hinder" ? { harm: 0, healing: 0 } : this.game.expected(intent, aimedAt);
      const chance = harm + hindrance > 0 ? (this.game.odds(intent, aimedAt)?.chance ?? 1) : 1;
      prospect = { harm, healing, chance, hindrance };
      prospects.set(key, prospect);
      this.size++;
    }
    return prospect;
  }

  /** What a foe has used up isn't known, so it is taken to have it all. */
  threat(from: Fighter, to: Fighter): Threat {
    const foe = this.freshOf(from);
    const victim = this.freshOf(to);
    const known = foe.threats.get(victim);
    if (known) return known;
    const threat = weighThreat(this, foe, victim);
    foe.threats.set(victim, threat);
    return threat;
  }

  meet(actor: Actor): Fighter {
    const status = this.game.status(actor, this.known.settings.gameOptions);
    const [health, fullHealth] = healthOf(status);
    return { actor, status, health, fullHealth, abilities: new Map(), threats: new Map(), fresh: undefined };
  }

  private hindrance(ability: Ability, target: Fighter): number {
    if (ability.use !== "hinder") return 0;
    const hindrance = ability.hindrances.get(target) ?? hindranceOf(this, ability, target);
    ability.hindrances.set(target, hindrance);
    return hindrance;
  }

  private freshOf(fighter: Fighter): Fighter {
    return fighter.fresh ?? this.meetUnhurt(fighter);
  }

  private meetUnhurt(fighter: Fighter): Fighter {
    const { actor, status } = fighter;
    const conditions = [...status.conditions, ...(actor.conditions ?? [])].map(({ name }) => ({ name }));
    const unhurt = patched(actor, { sheet: this.game.unhurt(actor.sheet), conditions });
    const key = JSON.stringify(unhurt);
    const fresh = this.freshOnes.get(key) ?? this.meet(unhurt);
    this.freshOnes.set(key, fresh);
    [fresh.fresh, fighter.fresh] = [fresh, fresh];
    return fresh;
  }

  asTarget({ actor, status }: Fighter, setting = OPEN_GROUND): Target {
    const { distance, cover, height, flanked, ally, hasHadTurn } = setting;
    const situation: Situation = {
      spaces: distance,
      feet: distance * this.known.ground.grid.feet,
      cover,
      height,
      ally,
      targetFoes: { count: flanked, organized: 0 },
      targetHasHadTurn: hasHadTurn,
      targetConditions: [...status.conditions, ...(actor.conditions ?? [])],
      targetSize: actor.size,
    };
    const { sheet, hero, conditions, size, flying } = actor;
    return { id: "target", sheet, hero, conditions, size, flying, situation, overrides: undefined };
  }

  punishes(foe: Fighter, leaver: Fighter): boolean {
    const outcome = this.game.foeLeaves?.(foe.actor, this.asTarget(leaver), this.known.settings.gameOptions, MIDDLING);
    return outcome !== undefined && (outcome.effects.length > 0 || Object.keys(outcome.sheets).length > 0);
  }

  /** Resolves an action, against a copy of its actor if need be, and reads what it is for from the outcome. */
  private tryOut(fighter: Fighter, spec: ActionSpec, intent: Intent): Ability | undefined {
    const { game } = this;
    const preview = game.preview(intent);
    if (isRefusal(preview)) return undefined;
    // What wounds don't change has been tried already.
    const fresh = this.freshOf(fighter);
    const tried =
      fresh === fighter || preview.band === undefined
        ? []
        : this.of(fresh, intent.left, intent.outOfTurn !== undefined);
    const same = tried.find((each) => each.spec.id === spec.id && equal(each.preview, preview));
    if (same) return same;
    const range = preview.band === undefined ? undefined : rangeOf(this.known, preview.band);
    const copy = this.asTarget(fighter);
    const outcome = game.resolve(intent, range === undefined ? [] : [copy], MIDDLING);
    const { effects, sheets } = isRefusal(outcome) ? { effects: [], sheets: {} } : outcome;
    const own = effects.filter(({ character }) => character === fighter.actor.id);
    const grants = own.flatMap((effect) => (effect.kind === "budget" && effect.change > 0 ? [effect] : []));
    const times = grants.reduce((sum, { budget, change }) => (budget === "move" ? sum : sum + change), 1);
    const heals =
      range !== undefined &&
      game.expected(intent, this.asTarget(fighter, patched(OPEN_GROUND, { ally: true }))).healing > 0;
    const ability: Ability = {
      spec,
      preview,
      intent,
      range,
      times,
      heals,
      recovers: 0,
      use: undefined,
      against: new Map(),
      hindrances: new Map(),
      worths: new Map(),
    };
    if (range !== undefined) {
      const { harm, healing } = game.expected(intent, copy);
      if (harm + healing > 0) return ability;
      // Its own kind may be immune to what it gives.
      const anyone = this.meet({ id: "actor", hero: true, sheet: game.newSheet(true, intent.options), size: 1 });
      if (inflicted(this, intent, anyone) && game.expected(intent, this.asTarget(anyone)).harm === 0)
        return patched(ability, { use: "hinder" });
      return spec.kind === "attack" ? ability : undefined;
    }

    const added = own.flatMap((effect) => (effect.kind === "add-condition" ? [{ name: effect.name }] : []));
    const sheet = (sheets as Record<string, Actor["sheet"]>)[fighter.actor.id] ?? fighter.actor.sheet;
    const after = this.meet({ ...fighter.actor, sheet, conditions: [...(fighter.actor.conditions ?? []), ...added] });
    if (after.health > fighter.health) return { ...ability, recovers: after.health - fighter.health };
    if (grants.some(({ budget }) => budget === "move")) return { ...ability, use: "dash" };
    if (own.some(({ kind }) => kind === "remove-condition") && !preview.cost.action) return { ...ability, use: "rise" };
    const slips = added.length > 0 && this.punishes(fighter, fighter) && !this.punishes(fighter, after);
    return slips ? { ...ability, use: "slip" } : undefined;
  }
}
