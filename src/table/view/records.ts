import type { Scene, Zone } from "../../map/scene";
import type { StairEnd } from "../../map/stairs";
import type { Space } from "../../map/units";
import type { Badge, Budgets, Track } from "../../rules/game";
import type { Piece } from "../../tokens/piece";
import type { LogLine } from "../log";
import type { PageText, PageView } from "../pages/page";
import type { LayoutRecords, OnScene } from "../records/layout";
import type {
  Budget,
  Character,
  Door,
  Look,
  NextDefence,
  NextRoll,
  Profile,
  Prompt,
  SceneState,
  Seat,
  Settings,
  Template,
  ZoneState,
} from "../records/play";
import type { Write } from "../records/records";
import type { SightRecords } from "../sight/records";

/** A token with all that the board draws and the map rules read. */
export interface TokenView extends Piece {
  readonly scene: string;
  readonly name: string;
  /** For a GM: what players call it, if that isn't its name. */
  readonly knownAs?: string;
  readonly look: Look;
  readonly hero: boolean;
  readonly seat?: string;
  readonly tracks: readonly Track[];
  readonly conditions: readonly Badge[];
  /** Absent for a monster whose numbers are secret. */
  readonly budget?: Budget;
  /** What each of its turns renews, where that isn't one action. */
  readonly budgets?: Budgets;
  readonly nextRoll?: NextRoll;
  readonly nextDefences?: readonly NextDefence[];
  readonly newcomer?: true;
  /** The spaces that its latest move went through, as far as this seat saw them, ending at `at`. */
  readonly trail?: readonly Space[];
}

export interface EncounterView {
  readonly id: string;
  readonly scene: string;
  readonly round: number;
  /** Absent while it is the turn of a token that this seat can't see, unless that is a hero on another of its scenes. */
  readonly turn?: string;
  readonly order: readonly { readonly token: string; readonly initiative?: number; readonly hasHadTurn: boolean }[];
}

export interface You extends Seat {
  /** The scene that a player or display is shown; for a GM, the stage. */
  readonly scene?: string;
  /** A player's characters on other scenes. */
  readonly elsewhere?: readonly string[];
}

/** What one seat's view holds. */
export interface ViewRecords {
  you: You;
  settings: Omit<Settings, "stage">;
  seats: Seat;
  tokens: TokenView;
  /** For a player: the heroes, and the monsters in sight if the table shows numbers. */
  characters: Character;
  encounters: EncounterView;
  prompts: Prompt;
  templates: Template;
  pages: PageView;
  pageTexts: PageText;
  sceneStates: SceneState;
  fog: SightRecords["fog"];
  sight: SightRecords["sight"];
  /** The recent lines, keyed by their `order`. */
  log: LogLine;

  // For GMs alone.
  doors: Door;
  zoneStates: ZoneState;
  library: Profile;
  sighted: SightRecords["sighted"];
  sightings: SightRecords["sightings"];

  // For players alone: a GM reads these from the layout.
  scenes: Scene;
  zones: OnScene<Zone>;
  stairs: OnScene<StairEnd>;
  walls: SightRecords["seenWalls"];
  terrain: SightRecords["seenTerrain"];
  props: LayoutRecords["props"];
  lights: SightRecords["seenLights"];
}

export type ViewWrite = Write<ViewRecords>;
