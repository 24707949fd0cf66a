import { merged, without } from "../../collections";
import type { Scene } from "../../map/scene";
import type { Space } from "../../map/units";
import { sumBy } from "../../numbers";
import { isRefusal, refuse } from "../../refusal";
import { isOnMap } from "../../tokens/footprint";
import { isPlayerCharacter, travelsWithParty } from "../../tokens/sides";
import { noRoomIn, TABLE_LIMITS } from "../limits";
import { GM_ALONE } from "../log";
import { addNote, dropNotes } from "../pages/notes";
import { checkPages } from "../pages/page";
import { holdsAnything, PLACED, terrainId } from "../records/layout";
import { FRESH_BUDGET, ONLY } from "../records/play";
import type { ScenePlan } from "../records/scene-plan";
import { audienceOn } from "../seats";
import type { Table } from "../table";
import { TOO_MANY_POINTS } from "../totals";
import { middleSpace } from "../verdicts/arrival";
import { type HandlerResult, type Handlers, NO_CHARACTER, NO_SCENE, type RunningCommand } from "./handler";
import { addPlannedStairs } from "./moves/stairs";
import { addCharacter, arrivalSpace, floorFor, place, removeCharacter } from "./placing";
import { regrid } from "./regrid";
import { plannedProfiles } from "./tokens";
import { scenesInPlayWith } from "./turns/span";
import { dropAbsentees, leaveOrder } from "./turns/turn-order";

const SCENE_CONTENTS = [...PLACED, "doors", "encounters", "templates", "sceneStates", "zoneStates"] as const;

/** Removes all that was on a deleted scene. Heroes stay at the table, off the map. */
export function clearScene(running: RunningCommand, scene: string): void {
  const { table } = running;
  for (const id of table.on("tokens", scene).keys()) {
    const character = table.get("characters", id);
    if (character && !isPlayerCharacter(character)) removeCharacter(running, id);
  }
  dropNotes(table, scene);
  for (const collection of SCENE_CONTENTS) {
    for (const id of [...table.on(collection, scene).keys()]) table.set(collection, id, undefined);
  }
  dropAbsentees(running);
  if (table.settings.stage === scene) table.set("settings", ONLY, without(table.settings, "stage"));
}

function addPlannedTokens(running: RunningCommand, scene: string, plan: ScenePlan): HandlerResult {
  const { tokens, game, templates = [] } = plan;
  const { table } = running;
  const grid = table.ground(scene)?.grid;
  const profileOf = plannedProfiles(running, game);
  const ids: string[] = [];
  for (const { at, elevation, hidden, ...token } of tokens) {
    const profile = profileOf(token);
    const character = isRefusal(profile) ? profile : addCharacter(running, profile);
    if (isRefusal(character)) return character;
    if (!grid || !isOnMap(grid, { at, size: character.size }))
      return refuse("off-map", `${character.name} is off the map.`);
    table.set("tokens", character.id, { id: character.id, scene, at, elevation, hidden, budget: FRESH_BUDGET });
    ids.push(character.id);
  }
  for (const { token, ...template } of templates) {
    const follows = token !== undefined && token in ids && { token: ids[token] };
    table.set("templates", running.context.newId(), { ...template, ...follows, scene, seat: running.seat.id });
  }
  return undefined;
}

/** Takes characters to a scene as they are, wounds and all. */
function send(running: RunningCommand, scene: string, characters: readonly string[], at?: Space): HandlerResult {
  const { table } = running;
  const ground = table.ground(scene);
  if (!ground) return NO_SCENE;
  const known = at ?? arrivalSpace(table, ground, scene);
  const landing = known ?? middleSpace(ground.grid);
  const travellers = characters.filter((id) => {
    const from = table.get("tokens", id)?.scene;
    // Those off the map can wait there for the GM to choose a space.
    return at !== undefined || (from !== scene && (known !== undefined || from !== undefined));
  });
  const inPlay = scenesInPlayWith(table, scene);
  const fromAfar = travellers.filter((id) => !inPlay.includes(table.get("tokens", id)?.scene ?? ""));
  leaveOrder(running, fromAfar);
  const floor = floorFor(table, ground, scene, travellers);
  for (const id of travellers) {
    const character = table.get("characters", id);
    const refusal = character
      ? place(running, character, { scene, floor, at: landing, hidden: table.get("tokens", id)?.hidden })
      : NO_CHARACTER;
    if (refusal) return refusal;
  }
  return undefined;
}

function wholeParty(table: Table): string[] {
  return [...table.all("characters").values()]
    .filter((character) => travelsWithParty(character, table.get("tokens", character.id)?.scene, table.settings.stage))
    .map(({ id }) => id);
}

function sendParty(running: RunningCommand, scene: string, at?: Space): HandlerResult {
  const { table } = running;
  const { stage } = table.settings;
  const party = wholeParty(table);
  const refusal = send(running, scene, party, at);
  if (refusal) return refusal;
  if (table.settings.stage !== scene) table.set("settings", ONLY, { ...table.settings, stage: scene });
  if (party.length > 0 && stage !== scene) running.log.event("The party moves on", audienceOn(table, scene));
  return undefined;
}

/** The blank grid that a new table starts on, which nobody would miss. */
function isUntouched(table: Table, scene: string | undefined): boolean {
  if (scene === undefined || table.all("scenes").size > 1 || table.get("scenes", scene)?.picture) return false;
  return !holdsAnything(table, scene);
}

/** Adds a scene at the end of the list. `fill` puts things on it, before the party may come. */
export function makeScene(
  running: RunningCommand,
  head: Omit<Scene, "order">,
  stage: boolean,
  fill: () => HandlerResult,
): HandlerResult {
  const { table } = running;
  const scenes = [...table.all("scenes").values()];
  const full = noRoomIn(table, "scenes");
  if (full) return full;
  const unwatched = [...table.all("seats").values()].every(({ role }) => role === "gm");
  const takesStage = stage || (unwatched && (scenes.length === 0 || isUntouched(table, table.settings.stage)));
  table.set("scenes", head.id, { ...head, order: Math.max(0, ...scenes.map(({ order }) => order)) + 1 });
  return fill() ?? (takesStage ? sendParty(running, head.id) : undefined) ?? { ids: [head.id] };
}

export function addScene(running: RunningCommand, plan: ScenePlan, stage: boolean): HandlerResult {
  const { table, context } = running;
  const { name, grid, lighting, picture } = plan;
  const { fog, walls, terrain, props = [], lights, notes, zones = [], stairs = [] } = plan;
  // They would be refused in the end, but after much work.
  if (sumBy(zones, ({ spaces }) => spaces.length) > TABLE_LIMITS.points) return TOO_MANY_POINTS;
  const scene = context.newId();
  return makeScene(running, { id: scene, name, grid, lighting, ...(picture && { picture }) }, stage, () => {
    table.set("sceneStates", scene, { scene, fog, sketchLocked: false });
    for (const wall of walls) table.set("walls", context.newId(), merged(wall, { scene }));
    for (const ground of terrain) table.set("terrain", terrainId(scene, ground.at), merged(ground, { scene }));
    for (const prop of props) table.set("props", context.newId(), merged(prop, { scene }));
    for (const light of lights) table.set("lights", context.newId(), merged(light, { scene }));
    for (const note of notes) addNote(table, context.newId(), scene, note);
    for (const zone of zones) table.set("zones", context.newId(), { ...zone, scene });
    addPlannedStairs(table, scene, stairs);
    return (notes.length > 0 ? checkPages(table) : undefined) ?? addPlannedTokens(running, scene, plan);
  });
}

export const sceneHandlers: Handlers<"add-scene" | "delete-scene" | "regrid-scene" | "send-to-scene"> = {
  "add-scene": {
    what: "the adding of a scene",
    handle: (running, { plan, stage = false }) => addScene(running, plan, stage),
  },
  "delete-scene": {
    what: "the deletion of a scene",
    handle({ table, seat, log }, { scene }) {
      const gone = table.get("scenes", scene);
      if (!gone) return NO_SCENE;
      // Nobody misses a blank grid, such as the one that a new table's first map replaces.
      if (gone.picture || holdsAnything(table, scene))
        log.event(`${seat.name} deleted the scene ${gone.name}`, GM_ALONE);
      table.set("scenes", scene, undefined);
      return undefined;
    },
  },
  "regrid-scene": { what: "a change of grid", handle: regrid },
  "send-to-scene": {
    what: "a move to another scene",
    handle: (running, { scene, characters, at }) =>
      characters ? send(running, scene, characters, at) : sendParty(running, scene, at),
  },
};
