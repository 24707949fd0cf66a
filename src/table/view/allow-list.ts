import { actorOf, gameOf } from "../game";
import { pageView, rightTo } from "../pages/page";
import { type Character, ONLY, type Seat, type Template } from "../records/play";
import {
  charactersElsewhere,
  charactersOf,
  hasOpenNumbers,
  isKnownHero,
  knowsCharacter,
  partySees,
  sceneOf,
} from "../seats";
import { groundShown } from "../sight/fog/shown";
import { nameForPlayers } from "../sight/memory/names";
import type { Table, TableRecords } from "../table";
import type { EncounterView, ViewRecords } from "./records";
import { showStairs, showZone } from "./shown-ground";
import { tokenView } from "./token-view";

/** A GM, or any player at all, and the scene that they are shown. */
export interface AnyViewer {
  readonly table: Table;
  readonly gm: boolean;
  readonly scene: string | undefined;
  /** For a GM: the only scenes whose fog is sent, if not all. */
  readonly fogOf?: ReadonlySet<string>;
}

export interface Viewer extends AnyViewer {
  readonly seat: Seat;
}

export function viewerOf(table: Table, seat: Seat): Viewer {
  return { table, seat, gm: seat.role === "gm", scene: sceneOf(table, seat) };
}

export type ViewCollection = Exclude<keyof ViewRecords, "log">;

/** How one collection of a view is filled from one of the table's, record by record under the same ids. */
export interface AllowListEntry<Value, Who = Viewer> {
  readonly source: keyof TableRecords;
  readonly ids: (viewer: Who) => Iterable<string>;
  readonly show: (viewer: Who, id: string) => Value | undefined;
}

type SceneCollection = {
  [Name in keyof TableRecords]: TableRecords[Name] extends { scene: string } ? Name : never;
}[keyof TableRecords];

/** Copied whole: to a GM from every scene, and to a player from the scene that they are shown. */
function copied<Name extends SceneCollection>(
  source: Name,
  to: "gm" | "players" | "all",
): AllowListEntry<TableRecords[Name], AnyViewer> {
  const allowed = (gm: boolean): boolean => to === "all" || gm === (to === "gm");
  const records = ({ table, gm, scene }: AnyViewer): ReadonlyMap<string, TableRecords[Name]> =>
    gm ? table.all(source) : table.on(source, scene ?? "");
  return {
    source,
    ids: (viewer) => (allowed(viewer.gm) ? records(viewer).keys() : []),
    show: (viewer, id) => (allowed(viewer.gm) ? records(viewer).get(id) : undefined),
  };
}

function each<Name extends keyof TableRecords, Value, Who extends AnyViewer = Viewer>(
  source: Name,
  show: (viewer: Who, record: TableRecords[Name]) => Value | undefined,
): AllowListEntry<Value, Who> {
  return {
    source,
    ids: ({ table }) => table.all(source).keys(),
    show: (viewer, id) => {
      const record = viewer.table.get(source, id);
      return record && show(viewer, record);
    },
  };
}

function sees({ table, seat, gm, scene }: Viewer, tokenId: string): boolean {
  if (gm) return true;
  const own = table.get("characters", tokenId)?.seat === seat.id;
  return (own || partySees(table, tokenId)) && table.get("tokens", tokenId)?.scene === scene;
}

/** The tokens that a player may see on a scene: those in the party's sight, and their own even if hidden. */
export function tokensInView({ table, seat }: Viewer, scene: string): Set<string> {
  const own = charactersOf(table, seat.id).filter(({ id }) => table.on("tokens", scene).has(id));
  return new Set([...table.on("sighted", scene).keys(), ...own.map(({ id }) => id)]);
}

/** For records keyed by a token: a hidden hero's torch and field of view would tell the others where she stands. */
function unlessHidden<Value>({ source, ids, show }: AllowListEntry<Value>): AllowListEntry<Value> {
  const isKept = (viewer: Viewer, id: string): unknown => viewer.table.get("tokens", id)?.hidden && !sees(viewer, id);
  return { source, ids, show: (viewer, id) => (isKept(viewer, id) ? undefined : show(viewer, id)) };
}

function showCharacter(viewer: Viewer, character: Character): Character | undefined {
  const { table, seat } = viewer;
  if (knowsCharacter(table, seat, character)) return character;
  if (!hasOpenNumbers(table, character) || !sees(viewer, character.id)) return undefined;
  const { alias: _, temper: __, ...known } = character;
  return { ...known, name: nameForPlayers(table, character) };
}

function knowsSide(viewer: Viewer, side: string): boolean {
  const { table, gm, scene } = viewer;
  return gm || [...table.on("sighted", scene ?? "").keys()].some((id) => table.get("characters", id)?.side === side);
}

/** A GM's template waits until its origin is on shown ground, and an aura is seen only with its token. */
function seesTemplate(viewer: Viewer, template: Template): boolean {
  const { table, gm, scene } = viewer;
  if (gm || template.scene !== scene) return gm;
  if (template.token !== undefined) return sees(viewer, template.token);
  const origin = table.ground(scene)?.grid.centre(template.origin);
  return table.get("seats", template.seat)?.role === "player" || (!!origin && groundShown(table, scene, origin));
}

function wholeEncounter({ id, scene, round, turn, order: entries }: TableRecords["encounters"]): EncounterView {
  const order = entries.map(({ token, initiative, lastTurn }) => ({ token, hasHadTurn: lastTurn > 0, initiative }));
  return turn === undefined ? { id, scene, round, order } : { id, scene, round, order, turn };
}

function showEncounter(viewer: Viewer, encounter: TableRecords["encounters"]): EncounterView | undefined {
  const { table, gm } = viewer;
  const { id, scene, round, turn } = encounter;
  if (!gm && scene !== viewer.scene) return undefined;
  if (gm) return wholeEncounter(encounter);
  const isListed = (token: string): boolean => {
    const hero = table.played.get(token);
    return sees(viewer, token) || (hero !== undefined && (hero.seat === viewer.seat.id || isKnownHero(table, hero)));
  };
  const order = encounter.order.flatMap(({ token, initiative, lastTurn }) => {
    const character = table.get("characters", token);
    if (!character || !isListed(token)) return [];
    return [{ token, hasHadTurn: lastTurn > 0, ...(hasOpenNumbers(table, character) && { initiative }) }];
  });
  return { id, scene, round, order, ...(turn !== undefined && isListed(turn) && { turn }) };
}

const FOG = copied("fog", "all");

export type GroundCollection = "scenes" | "sceneStates" | "fog" | "walls" | "terrain" | "props";

/** The part of the allow-list that can't tell one player from another, nor one GM from another. */
export const GROUND: { readonly [Name in GroundCollection]: AllowListEntry<ViewRecords[Name], AnyViewer> } = {
  // A scene's name and place in the list are the GM's prep.
  scenes: each("scenes", ({ gm, scene }, { id, grid, lighting, picture }) =>
    !gm && id === scene ? { id, name: "Scene", order: 0, grid, lighting, ...(picture && { picture }) } : undefined,
  ),
  sceneStates: copied("sceneStates", "all"),
  fog: {
    source: "fog",
    ids: (viewer) =>
      viewer.fogOf ? [...viewer.fogOf].flatMap((scene) => [...viewer.table.on("fog", scene).keys()]) : FOG.ids(viewer),
    show: (viewer, id) => {
      const chunk = FOG.show(viewer, id);
      return chunk && viewer.fogOf?.has(chunk.scene) !== false ? chunk : undefined;
    },
  },
  walls: copied("seenWalls", "players"),
  terrain: copied("seenTerrain", "players"),
  props: copied("seenProps", "players"),
};

/** The one door for secrets: nothing but the log and presence reaches a seat except through this list. */
export const ALLOW_LIST: { readonly [Name in ViewCollection]: AllowListEntry<ViewRecords[Name]> } = {
  ...GROUND,
  you: {
    source: "settings",
    ids: () => [ONLY],
    show: ({ table, seat, scene }) => {
      const elsewhere = charactersElsewhere(table, seat);
      return { ...seat, ...(scene !== undefined && { scene }), ...(elsewhere.length > 0 && { elsewhere }) };
    },
  },
  settings: each("settings", (viewer, { name, game, gameFile, gameOptions, options, paused }) => ({
    name,
    game,
    ...(gameFile && { gameFile: viewer.gm ? gameFile : { rules: gameFile.rules } }),
    gameOptions,
    paused,
    options: { ...options, organizedSides: options.organizedSides.filter((side) => knowsSide(viewer, side)) },
  })),
  seats: each("seats", (_, { watching: _watching, ...seat }) => seat),
  tokens: {
    source: "tokens",
    ids: (viewer) => (viewer.gm ? viewer.table.all("tokens").keys() : tokensInView(viewer, viewer.scene ?? "")),
    show: (viewer, id) => (sees(viewer, id) ? tokenView(viewer.table, id, viewer.gm) : undefined),
  },
  characters: each("characters", showCharacter),
  encounters: each("encounters", showEncounter),
  prompts: each("prompts", ({ table, gm, seat }, prompt) => {
    if (!gm && table.get("characters", prompt.character)?.seat !== seat.id) return undefined;
    if (gm) return prompt;
    const { zone: _zone, ...asked } = prompt;
    if (!prompt.reaction) return asked;
    // An offer's choices may hold a monster's number.
    const character = table.get("characters", prompt.character);
    const specs = character ? gameOf(table).actions(actorOf(character), table.settings.gameOptions) : [];
    const fields = specs.find(({ id }) => id === prompt.action)?.fields ?? [];
    const open = Object.entries(prompt.choices).filter(([key]) =>
      fields.some((each) => each.key === key && !each.gmOnly),
    );
    return { ...asked, choices: Object.fromEntries(open) };
  }),
  templates: each("templates", (viewer, template) => (seesTemplate(viewer, template) ? template : undefined)),
  pages: each("pages", ({ seat }, page) => pageView(page, seat)),
  pageTexts: {
    source: "pageTexts",
    ids: ({ table }) => table.all("pageTexts").keys(),
    show: ({ table, seat }, id) =>
      rightTo(table.get("pages", id), seat) === "none" ? undefined : table.get("pageTexts", id),
  },
  sight: unlessHidden(copied("sight", "all")),

  doors: copied("doors", "gm"),
  zoneStates: copied("zoneStates", "gm"),
  library: each("library", ({ gm }, profile) => (gm ? profile : undefined)),
  sighted: copied("sighted", "gm"),
  sightings: copied("sightings", "gm"),

  zones: { source: "zones", ids: ({ table, scene }) => table.on("zoneStates", scene ?? "").keys(), show: showZone },
  stairs: { source: "stairs", ids: ({ table, scene }) => table.on("stairs", scene ?? "").keys(), show: showStairs },
  lights: unlessHidden(copied("seenLights", "players")),
};
