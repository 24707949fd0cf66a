import type { MapRules } from "../map/rules";
import type { Refusal } from "../refusal";
import type { Dice } from "./dice/term";
import type { Choices, Field, Json, Overrides, Section, Sheet } from "./fields";
import type { Modifier, Report } from "./report";

export type Band = "melee" | "short" | "long";

/** Sizes are in feet; the table turns them into spaces. */
export interface Area {
  readonly shape: "radius" | "line" | "cone";
  readonly feet: number;
  /** Whether partial obstacles between its origin and a target count as cover. */
  readonly covered?: boolean;
}

/** So much of each part of a turn, by name: `action`, and any that a game adds. `move` is counted in whole moves. */
export type Budgets = Readonly<Record<string, number>>;

export const ONE_ACTION: Budgets = { action: 1 };
/** The one budget that is spent outside its owner's turn. */
export const REACTION = "reaction";

/** A row of pips or a bar. */
export interface Track {
  readonly label: string;
  readonly taken: number;
  /** Absent where the limit is a secret. */
  readonly of?: number;
  /** People count what is left of it, as with hit points. */
  readonly countsDown?: boolean;
  /** The sheet's number that it shows, where that can be typed over. Harm and healing go to the `main` one. */
  readonly field?: { readonly key: string; readonly main: boolean; readonly gmOnly: boolean };
}

/** Who put a condition on a character, and from how far. */
export interface Source {
  readonly id: string;
  readonly feet: number;
  /** It lasts only while its source is under this condition. */
  readonly while?: string;
}

export interface Badge {
  readonly name: string;
  readonly rounds?: number;
  readonly source?: Source;
}

/** What the map needs to know about a sheet. */
export interface Status {
  readonly tracks: readonly Track[];
  /** What a player may see of a monster's tracks. */
  readonly publicTracks: readonly Track[];
  readonly conditions: readonly Badge[];
  readonly down: boolean;
  /** Past healing: it gets no turn and no rest. */
  readonly dead?: boolean;
  /** A condition keeps it from acting. */
  readonly hindered?: boolean;
  readonly small: boolean;
  readonly heavyArmor: boolean;
  readonly rateBonus: number;
  /** In feet, in place of the usual rate. */
  readonly speed?: number;
  /** In feet. A foe that walks out of it brings `foeLeaves`. */
  readonly reach?: number;
  /** What each turn renews. Without it, one action. */
  readonly budgets?: Budgets;
}

/** Whether a sheet is a legal build. */
export interface Review {
  readonly budgets: readonly { readonly label: string; readonly left: number; readonly of: number }[];
  readonly problems: readonly string[];
  /** What is legal, but probably not meant. */
  readonly advice?: readonly string[];
  /** Whether its scores have yet to be rolled, in a game with `rollSheet`. */
  readonly unrolled?: boolean;
}

export interface Actor {
  /** The character's id. */
  readonly id: string;
  readonly sheet: Sheet;
  readonly hero: boolean;
  /** Those that the table has put on it, beside any that follow from its sheet. */
  readonly conditions?: readonly Badge[];
  readonly size?: number;
  readonly flying?: boolean;
}

/** Something that a sheet can do: an attack, a spell, a check, a save. */
export interface ActionSpec {
  readonly id: string;
  readonly label: string;
  /** `attack`s stand on the action bar, and the first is the default; the rest are in its menu. */
  readonly kind: "attack" | "check" | "hazard" | "other";
  readonly fields: readonly Field[];
  /** The word on its button, where "Attack" or "Roll" would be wrong. */
  readonly verb?: string;
  /** It never stands in for a first attack that can't reach. */
  readonly deliberate?: boolean;
  /** Anyone may try it, but this sheet isn't made for it, so a chosen turn never does. */
  readonly untrained?: boolean;
  /** Its fields are the point of it, so they are laid out from the start. */
  readonly builder?: boolean;
  /** A player takes it only when the GM calls for it. */
  readonly gmOnly?: boolean;
  /** It is taken only when it is offered, and the offer makes its choices. */
  readonly offeredOnly?: boolean;
  /** It rolls no die, so calling for it applies it at once, with no prompt. */
  readonly automatic?: boolean;
  /** For a lasting hazard: the check that ends it, when a token leaves the area that carries it. */
  readonly endedBy?: string;
}

/** Enemies next to a token that can act, as far as its player knows of them. */
export interface Foes {
  readonly count: number;
  /** How many of them are on a side that the GM has marked as organized. */
  readonly organized: number;
}

export const NO_FOES: Foes = { count: 0, organized: 0 };

/** What the map says about one attacker and one target. */
export interface Situation {
  readonly spaces: number;
  readonly feet: number;
  /** The penalty for partial obstacles, as a positive number. */
  readonly cover: number;
  /** Spaces by which the actor stands above the target; negative if below. */
  readonly height: number;
  readonly ally: boolean;
  readonly targetFoes: Foes;
  readonly targetHasHadTurn: boolean;
  /** What anyone who sees the target knows of it. */
  readonly targetConditions?: readonly Badge[];
  readonly targetSize?: number;
  /** The actor's conditions whose source is the target. */
  readonly fromTarget?: readonly Badge[];
}

/** An action as its actor chose it. */
export interface Intent {
  readonly actor: Actor;
  readonly action: string;
  readonly choices: Choices;
  readonly overrides: Overrides;
  readonly foes: Foes;
  readonly inEncounter: boolean;
  /** What is left of the actor's turn. Without it, all. */
  readonly left?: Budgets;
  /** It is someone else's turn, and the actor may have been `offered` this action as a reaction. */
  readonly outOfTurn?: "offered" | "unasked";
  readonly options: Choices;
}

export interface Preview {
  /** How far it reaches: a band, or so many feet. Absent for an action with no target. */
  readonly band?: Band | number;
  readonly area?: Area;
  /** Whether the actor may be its own target, as with healing. */
  readonly self?: boolean;
  readonly modifiers: readonly Modifier[];
  /** The dice that the modifiers are added to, where they aren't one d20. Empty if there are none. */
  readonly dice?: string;
  /** What else bears on the roll, such as "Advantage: Hiding". */
  readonly notes?: readonly string[];
  /** What a success deals or heals, in a game that rolls for it. The GM may override these modifiers too. */
  readonly effect?: { readonly label: string; readonly modifiers: readonly Modifier[] };
  /** What it spends of the turn. */
  readonly cost: Budgets;
  /** It is free, but only for the character whose turn it is. */
  readonly onTurn?: boolean;
  /** It is taken in the turns of others. */
  readonly offTurn?: boolean;
}

export interface Target extends Actor {
  readonly situation: Situation;
  /** The GM's changes that count against this target alone. */
  readonly overrides?: Overrides;
}

export interface Odds {
  /** From 0 to 1. */
  readonly chance: number;
  /** The target's side of the roll, which the GM may override too. */
  readonly defence: readonly Modifier[];
  /** The dice that the target adds to them, if any. */
  readonly dice?: string;
  /** What the target takes off a hit's effect, which the GM may override as well. */
  readonly reduction?: readonly Modifier[];
}

/** `move`: the token has walked, or worked a door. */
export type Moment =
  "encounter-start" | "encounter-end" | "turn-start" | "move" | "turn-end" | "round-end" | "rest" | "day";

/** The mean of what an action takes off one target's health, and puts back, over all ways that the dice can fall. */
export interface Expected {
  readonly harm: number;
  readonly healing: number;
}

/** All that a game can ask of the table, beside new sheets. The table carries these out in order, for every game. */
export type Effect = { readonly character: string } & (
  | ({ readonly kind: "add-condition" } & Badge)
  | { readonly kind: "remove-condition"; readonly name: string }
  /** Grants part of a turn or, with a negative change, spends it. */
  | { readonly kind: "budget"; readonly budget: string; readonly change: number }
  /** Straight away from another token, or towards it for negative feet. */
  | { readonly kind: "push"; readonly from: string; readonly feet: number }
  /** Asks for one of the game's `checks`. A condition that it brings has this source. */
  | { readonly kind: "check"; readonly action: string; readonly choices: Choices; readonly source?: Source }
  /** Offers one of these actions against the target. */
  | {
      readonly kind: "reaction";
      readonly label: string;
      readonly target: string;
      readonly actions: readonly string[];
      readonly choices: Choices;
    }
);

/** A condition that a game gives a meaning to. */
export interface ConditionSpec {
  readonly name: string;
  /** A game-icons name. */
  readonly icon?: string;
  readonly hint?: string;
  /** Whoever is under it may act or move once out of turn. */
  readonly readies?: boolean;
  /** Whoever is under it can't act. */
  readonly hinders?: boolean;
  /** It ends when its source can't act, or is out of reach. */
  readonly holds?: boolean;
  /** Whoever is under it can't move nearer to its source, and acts as if free of it where that is out of sight. */
  readonly repels?: boolean;
}

export interface Outcome {
  /** New sheets, by character id. This is how a track changes. */
  readonly sheets: Readonly<Record<string, Sheet>>;
  readonly reports: readonly Report[];
  readonly effects: readonly Effect[];
}

export interface ReadyMade {
  readonly id: string;
  readonly name: string;
  readonly hero: boolean;
  /** What a hero is, in a word or two. */
  readonly about?: string;
  /** A game-icons name. */
  readonly icon: string;
  readonly size?: number;
  readonly flying?: boolean;
  readonly darkvision?: number;
  readonly sheet: Sheet;
}

export interface Initiative {
  readonly total: number;
  readonly bonus: number;
  readonly report: Report;
  /** The first roll of each side stands for all of it. */
  readonly bySide?: boolean;
}

export type CheckedSheet = { readonly ok: true; readonly sheet: Sheet } | Refusal;

/** One game, in code or from a file. Every function is pure, and takes only sheets that `parseSheet` has passed. */
export interface Game {
  readonly id: string;
  readonly name: string;
  readonly blurb: string;
  /** The table's options for this game, house rulings included. A missing choice takes its field's `initial`. */
  readonly optionFields: readonly Field[];
  readonly readyMade: readonly ReadyMade[];
  readonly credits?: string;
  readonly conditions?: readonly ConditionSpec[];
  /** Where it differs from the miniatures rules. */
  readonly map?: Partial<MapRules>;
  /** How a table starts out with this game. */
  readonly enforcement?: "enforce" | "warn" | "off";

  /** In a game of formulas: from now on, its questions together throw `TooMuchInAll` past so many steps. */
  limitSteps?(steps: number): void;
  newSheet(hero: boolean, options: Choices): Sheet;
  parseSheet(value: Json): CheckedSheet;
  /** Fits a sheet of an earlier version of this game to it. What no longer fits is put by, and comes back when it does. */
  adopt?(sheet: Sheet): Sheet;
  form(actor: Actor, options: Choices): readonly Section[];
  review(actor: Actor, options: Choices): Review;
  /** A change in a form, and the changes that follow from it: a new class brings a talent of its own. */
  follow(before: Sheet, change: Sheet): Sheet;
  /** A player's edit of a sheet: refused if the build is illegal, and with all that only the GM or the dice set kept. */
  acceptEdit(before: Sheet, after: Sheet, options: Choices, buildFixed?: boolean): CheckedSheet;
  /** Rolls a new character's scores, in a game that does so. A second time is refused, unless `again`. */
  rollSheet?(actor: Actor, options: Choices, dice: Dice, again?: boolean): Outcome | Refusal;
  /** The sheet without what play has done to it: no wounds, effects or spent spells. */
  unhurt(sheet: Sheet): Sheet;
  status(actor: Actor, options: Choices): Status;

  /** All that this sheet can do, `checks` included. */
  actions(actor: Actor, options: Choices): readonly ActionSpec[];
  /**
   * The checks and hazards that a GM or a zone can ask of anyone. `resolve` takes them as actions.
   * Every game has `harm` and `heal`, whose first field is the amount.
   */
  checks(options: Choices): readonly ActionSpec[];
  /** The check and choices for a fall of so many feet, in a game with falls. */
  fall?(feet: number): { readonly action: string; readonly choices: Choices };
  /** Rolls no dice and reads no target's sheet. */
  preview(intent: Intent, situation?: Situation): Preview | Refusal;
  odds(intent: Intent, target?: Target): Odds | undefined;
  expected(intent: Intent, target: Target): Expected;
  resolve(intent: Intent, targets: readonly Target[], dice: Dice): Outcome | Refusal;

  initiative(actor: Actor, options: Choices, dice: Dice): Initiative;
  /** A foe is walking out of the actor's `reach`. */
  foeLeaves?(actor: Actor, foe: Target, options: Choices, dice: Dice): Outcome;
  /** `overrides` are for the first roll that the moment brings, if it brings one. */
  pass(moment: Moment, actor: Actor, options: Choices, dice: Dice, overrides?: Overrides): Outcome;
  /** Takes rounds off one timed badge of its `status`. The table says when, as for its own conditions. */
  countDown?(actor: Actor, badge: Badge, rounds: number): Outcome;
}
