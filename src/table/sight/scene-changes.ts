import equal from "fast-deep-equal";
import { addBox, type Box, boxAround } from "../../map/box";
import { boxOfProp } from "../../map/props/prop";
import type { Scene, Wall } from "../../map/scene";
import type { Space } from "../../map/units";
import { boxOfWall } from "../../map/walls";
import { seesForPlayers } from "../../tokens/sides";
import type { Character } from "../records/play";
import type { Table, TableChange, TableRecords } from "../table";
import { boxOfChunk } from "./fog/chunks";
import { altersConcealed } from "./fog/layers";

type Net<Name extends keyof TableRecords> = { before?: TableRecords[Name]; after?: TableRecords[Name] };

/** What some changes mean for sight on one scene. */
export class SceneChanges {
  /** The scene is new, or is back from being deleted. */
  made = false;
  /** The scene as it was, if its grid or picture has moved. */
  regridded?: Scene;
  /** The fog has been reset, or a reset undone. */
  reset?: Net<"forgotten">;
  /** Its lighting has changed. */
  relit = false;
  /** Where there may be something new to see. */
  readonly altered: Box[] = [];
  /** Where sight and light may now pass, to show what lies beyond. */
  readonly opened: Box[] = [];
  readonly tokens = new Set<string>();
  /** Lights, and props that give one. */
  readonly lights = new Set<string>();
  readonly brushed: string[] = [];
  readonly removedWalls: Wall[] = [];
  readonly addedWalls: Wall[] = [];
  /** Secret doors that the GM has revealed, or hidden again. */
  readonly secrets: string[] = [];
  readonly spaces: Space[] = [];
  readonly props: string[] = [];
}

/** The collections that sight follows from. */
export const SOURCES: readonly (keyof TableRecords)[] = [
  "scenes",
  "sceneStates",
  "forgotten",
  "brushed",
  "walls",
  "doors",
  "terrain",
  "props",
  "lights",
  "tokens",
  "characters",
];

function senses(character: Character | undefined): unknown {
  if (!character) return undefined;
  const { seat, hero, name, alias, size, torch, torchColor, darkvision } = character;
  return [seesForPlayers(character), seat, hero, name, alias, size, torch, torchColor, darkvision];
}

/** All of a wall that the party could remember wrongly. */
function build(wall: (Wall & { scene: string }) | undefined): unknown {
  return wall && [wall.scene, wall.from, wall.to, wall.kind, wall.cover, wall.open];
}

/** By scene. The changes have been made, and may hold several for one record. */
export function changesByScene(table: Table, changes: readonly TableChange[]): Map<string, SceneChanges> {
  const firsts = new Map<string, TableChange>();
  for (const change of changes) {
    if (!SOURCES.includes(change.collection)) continue;
    const key = `${change.collection}/${change.id}`;
    if (!firsts.has(key)) firsts.set(key, change);
  }
  const net = <Name extends keyof TableRecords>(collection: Name, id: string): Net<Name> => {
    const after = table.get(collection, id);
    const first = firsts.get(`${collection}/${id}`);
    return { before: first ? (first.before as TableRecords[Name]) : after, after };
  };
  const byScene = new Map<string, SceneChanges>();
  const on = (scene: string): SceneChanges => {
    const changed = byScene.get(scene) ?? new SceneChanges();
    byScene.set(scene, changed);
    return changed;
  };

  const followScene = (id: string): void => {
    const { before, after } = net("scenes", id);
    if (!before || !after) on(id).made = !before;
    else if (!equal([before.grid, before.picture], [after.grid, after.picture])) on(id).regridded = before;
    else if (before.lighting !== after.lighting) on(id).relit = true;
  };
  const followWall = (id: string): void => {
    const { before, after } = net("walls", id);
    if (before) addBox(on(before.scene).opened, boxOfWall(before));
    if (after) addBox(on(after.scene).altered, boxOfWall(after));
    if (equal(build(before), build(after))) return;
    if (before) on(before.scene).removedWalls.push(before);
    if (after) on(after.scene).addedWalls.push(after);
  };
  const followDoor = (id: string): void => {
    const [wall, { before, after }] = [table.get("walls", id), net("doors", id)];
    if (!wall) return;
    addBox(on(wall.scene).opened, boxOfWall(wall));
    // One that a monster opens, and so gives away, is found out only by sight.
    const told = wall.kind === "secret-door" && !after?.open && Boolean(before?.revealed) !== Boolean(after?.revealed);
    if (told) on(wall.scene).secrets.push(id);
  };
  const followToken = (id: string): void => {
    const [token, character] = [net("tokens", id), net("characters", id)];
    const [was, is] = [token.before, token.after].map((state) => state && [state.scene, state.at, state.hidden]);
    if (equal(was, is) && equal(senses(character.before), senses(character.after))) return;
    for (const state of [token.before, token.after]) if (state) on(state.scene).tokens.add(id);
  };
  const followProp = (id: string): void => {
    const { before, after } = net("props", id);
    if (before?.blocksSight) addBox(on(before.scene).opened, boxOfProp(before, 1));
    for (const prop of [before, after]) {
      if (!prop) continue;
      on(prop.scene).props.push(id);
      addBox(on(prop.scene).altered, boxOfProp(prop, 1));
    }
    if (after?.light) on(after.scene).lights.add(id);
  };
  const followBrush = (id: string): void => {
    const { before, after } = net("brushed", id);
    const scene = (after ?? before)?.scene;
    if (scene === undefined) return;
    on(scene).brushed.push(id);
    if (altersConcealed(table, scene, before, after)) addBox(on(scene).altered, boxOfChunk(id));
  };
  const followLight = (id: string): void => {
    const { before, after } = net("lights", id);
    for (const light of [before, after]) if (light) addBox(on(light.scene).altered, boxAround(light.at, 1));
    if (after) on(after.scene).lights.add(id);
  };

  for (const { collection, id } of firsts.values()) {
    if (collection === "scenes") followScene(id);
    else if (collection === "walls") followWall(id);
    else if (collection === "doors") followDoor(id);
    else if (collection === "tokens" || collection === "characters") followToken(id);
    else if (collection === "sceneStates" || collection === "forgotten") {
      const [state, forgotten] = [net("sceneStates", id), net("forgotten", id)];
      if (state.before?.fog !== state.after?.fog || forgotten.before !== forgotten.after) on(id).reset = forgotten;
    } else if (collection === "props") followProp(id);
    else if (collection === "lights") followLight(id);
    else if (collection === "brushed") followBrush(id);
    else if (collection === "terrain") {
      const { before, after = before } = net(collection, id);
      if (after) on(after.scene).spaces.push(after.at);
    }
  }
  return byScene;
}
