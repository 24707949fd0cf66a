import { patched, within } from "../collections";
import type { Badge } from "../rules/game";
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
import type { Knowledge } from "../table/verdicts/knowledge";
import { hindranceOf, type Threat, weighThreat } from "./threat";
import { MIDDLING, tryOut } from "./try-out";
import { OPEN_GROUND, type Prospect, type Recipient, type Setting, Worth } from "./worth";

/** An action, and what trying it out has shown that it is for. */
export interface Ability {
  readonly spec: ActionSpec;
  readonly preview: Preview;
  readonly intent: Intent;
  /** Whose it is, unhurt. */
  readonly user: Fighter;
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
  readonly worths: Map<Fighter, Worth[]>;
}

/** A character as it now is. Those that are alike share one. */
export interface Fighter {
  readonly actor: Actor;
  readonly status: Status;
  /** Those of its sheet, and those that the table has put on it. */
  readonly conditions: readonly Badge[];
  /** Its first track with a limit is taken for its health. */
  readonly health: number;
  readonly fullHealth: number;
  readonly abilities: Map<string, readonly Ability[]>;
  readonly threats: Map<Fighter, Threat>;
  /** The same, under the same conditions, but unhurt. Harm is weighed against this, so that few are ever weighed. */
  fresh?: Fighter;
  /** The first that was met with the same `fresh` and health, which is all that makes a target. */
  standIn?: Fighter;
  /** Of a fresh one: the stand-ins, the actions that are of no use, and what those that hinder are worth. */
  readonly standIns: Map<string, Fighter>;
  readonly idle: Map<string, Preview>;
  readonly hindrances: Map<string, Map<Fighter, number>>;
}

/** Each takes about as much room as so many answers. */
const FIGHTER_SIZE = 50;
const WORTH_SIZE = 20;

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
  private blank?: Fighter;
  private checks?: readonly string[];
  private readonly latest = new Map<string, { readonly character: Character; readonly fighter: Fighter }>();
  private readonly bySheet = new WeakMap<Character["sheet"], Fighter[]>();
  private readonly freshOnes = new Map<string, Fighter>();

  constructor(readonly known: Knowledge) {
    this.game = known.game;
  }

  /** With a blank sheet. */
  get anyone(): Fighter {
    this.blank ??= this.meet({
      id: "actor",
      hero: true,
      sheet: this.game.newSheet(true, this.known.settings.gameOptions),
      size: 1,
    });
    return this.blank;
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
    this.size += FIGHTER_SIZE;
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
      const ability = tryOut(this, fighter, spec, { action: id, ...base, ...turn }, key);
      if (ability) abilities.push(ability);
    }
    fighter.abilities.set(key, abilities);
    this.size += 10 * abilities.length;
    return abilities;
  }

  worthOf(ability: Ability, recipient: Recipient): Worth {
    const { ally, flanked, hasHadTurn } = recipient;
    const fighter = recipient.fighter.standIn ?? this.findStandIn(recipient.fighter);
    const index = Math.min(3, flanked) * 4 + Number(ally) * 2 + Number(hasHadTurn);
    return (
      ability.worths.get(fighter)?.[index] ?? this.weighWorth(ability, { fighter, ally, flanked, hasHadTurn }, index)
    );
  }

  private findStandIn(fighter: Fighter): Fighter {
    const { standIns } = this.freshOf(fighter);
    const key = `${fighter.health} ${fighter.fullHealth}`;
    fighter.standIn = standIns.get(key) ?? fighter;
    standIns.set(key, fighter.standIn);
    return fighter.standIn;
  }

  private weighWorth(ability: Ability, recipient: Recipient, index: number): Worth {
    const { fighter } = recipient;
    const known = ability.worths.get(fighter) ?? [];
    known[index] = new Worth(this, ability, recipient);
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

  /** A fighter as an action would leave it. */
  changed({ actor }: Fighter, added: readonly Badge[], sheet = actor.sheet): Fighter {
    return this.meet(patched(actor, { sheet, conditions: [...(actor.conditions ?? []), ...added] }));
  }

  private meet(actor: Actor): Fighter {
    const status = this.game.status(actor, this.known.settings.gameOptions);
    const [health, fullHealth] = healthOf(status);
    return {
      actor,
      status,
      conditions: [...status.conditions, ...(actor.conditions ?? [])],
      health,
      fullHealth,
      abilities: new Map(),
      threats: new Map(),
      fresh: undefined,
      standIn: undefined,
      standIns: new Map(),
      idle: new Map(),
      hindrances: new Map(),
    };
  }

  private hindrance(ability: Ability, target: Fighter): number {
    if (ability.use !== "hinder") return 0;
    const known = within(ability.user.hindrances, ability.spec.id);
    const hindrance = known.get(target) ?? hindranceOf(this, ability, target);
    known.set(target, hindrance);
    return hindrance;
  }

  freshOf(fighter: Fighter): Fighter {
    return fighter.fresh ?? this.meetUnhurt(fighter);
  }

  private meetUnhurt(fighter: Fighter): Fighter {
    const { actor } = fighter;
    const conditions = fighter.conditions.map(({ name }) => ({ name }));
    const unhurt = patched(actor, { sheet: this.game.unhurt(actor.sheet), conditions });
    const key = JSON.stringify(unhurt);
    const fresh = this.freshOnes.get(key) ?? this.meet(unhurt);
    this.freshOnes.set(key, fresh);
    [fresh.fresh, fighter.fresh] = [fresh, fresh];
    return fresh;
  }

  asTarget({ actor, conditions: targetConditions }: Fighter, setting = OPEN_GROUND): Target {
    const { distance, cover, height, flanked, ally, hasHadTurn } = setting;
    const situation: Situation = {
      spaces: distance,
      feet: distance * this.known.ground.grid.feet,
      cover,
      height,
      ally,
      targetFoes: { count: flanked, organized: 0 },
      targetHasHadTurn: hasHadTurn,
      targetConditions,
      targetSize: actor.size,
    };
    const { sheet, hero, conditions, size, flying } = actor;
    return { id: "target", sheet, hero, conditions, size, flying, situation, overrides: undefined };
  }

  punishes(foe: Fighter, leaver: Fighter): boolean {
    const outcome = this.game.foeLeaves?.(foe.actor, this.asTarget(leaver), this.known.settings.gameOptions, MIDDLING);
    return outcome !== undefined && (outcome.effects.length > 0 || Object.keys(outcome.sheets).length > 0);
  }
}
