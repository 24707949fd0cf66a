import equal from "fast-deep-equal";
import { Ground } from "../../map/ground";
import type { Prop } from "../../map/props/prop";
import { type MapRules, MINIATURES_RULES } from "../../map/rules";
import type { Scene, Terrain, Wall } from "../../map/scene";
import { canOpen } from "../../map/walls";
import { gameOf } from "../game";
import type { OnScene } from "./layout";
import { type Door, ONLY, type Settings } from "./play";
import type { Change, Records } from "./records";

interface Sources {
  settings: Pick<Settings, "game" | "gameFile" | "options">;
  scenes: Scene;
  doors: Door;
  walls: OnScene<Wall>;
  terrain: OnScene<Terrain>;
  props: OnScene<Prop>;
  seenProps: OnScene<Prop>;
  seenWalls: OnScene<Wall>;
  seenTerrain: OnScene<Terrain>;
}

/** A wall as play has left it. */
export function wallInPlay<Drawn extends Wall>(wall: Drawn, door: Door | undefined): Drawn {
  if (!door || !canOpen(wall)) return wall;
  const kind = wall.kind === "secret-door" && door.revealed ? "door" : wall.kind;
  return { ...wall, kind, open: door.open, locked: door.locked };
}

export function mapRulesOf<Shape extends Pick<Sources, "settings">>(records: Records<Shape>): MapRules {
  const settings = records.get("settings", ONLY);
  const rules = { ...MINIATURES_RULES, ...(settings && gameOf(records).map) };
  return { ...rules, diagonals: settings?.options.diagonals ?? rules.diagonals };
}

/** Keeps a `Ground` for each scene that has been asked for in step with the records. */
export class Grounds {
  private readonly built = new Map<string, Ground>();
  private supposed: ReadonlyMap<string, boolean> = new Map();

  /** From the walls, terrain and props, with doors as they now stand. */
  static of<Shape extends Omit<Sources, "seenWalls" | "seenTerrain" | "seenProps">>(records: Records<Shape>): Grounds {
    return new Grounds(records as unknown as Records<Sources>, "walls", "terrain", "props");
  }

  /** From what the party has seen: the same ground as a player's browser builds. */
  static seenIn<Shape extends Sources>(records: Records<Shape>): Grounds {
    return new Grounds(records as unknown as Records<Sources>, "seenWalls", "seenTerrain", "seenProps");
  }

  private constructor(
    private readonly records: Records<Sources>,
    private readonly walls: "walls" | "seenWalls",
    private readonly terrain: "terrain" | "seenTerrain",
    private readonly props: "props" | "seenProps",
  ) {
    records.watch((change) => this.follow(change));
  }

  get(sceneId: string): Ground | undefined {
    const scene = this.records.get("scenes", sceneId);
    if (!scene) return undefined;
    for (const source of [this.walls, this.terrain, this.props, "doors", "settings"] as const)
      this.records.dependOn(source);
    let ground = this.built.get(sceneId);
    if (!ground) {
      ground = new Ground(scene.grid, mapRulesOf(this.records));
      this.built.set(sceneId, ground);
      for (const id of this.records.on(this.walls, sceneId).keys()) this.placeWall(id);
      for (const terrain of this.records.on(this.terrain, sceneId).values()) ground.paint(terrain);
      for (const [id, prop] of this.records.on(this.props, sceneId)) ground.setProp(id, prop);
    }
    return ground;
  }

  forgetScene(sceneId: string): void {
    this.built.delete(sceneId);
  }

  /** From now on these doors, and no others, count as open or shut whatever the records say. */
  supposeDoors(open: ReadonlyMap<string, boolean>): void {
    const before = this.supposed;
    this.supposed = open;
    for (const id of [...before.keys(), ...open.keys()]) if (before.get(id) !== open.get(id)) this.placeWall(id);
  }

  private placeWall(id: string): void {
    const wall = this.records.get(this.walls, id);
    const door = this.walls === "walls" ? this.records.get("doors", id) : undefined;
    if (!wall) return;
    const [inPlay, open] = [wallInPlay(wall, door), this.supposed.get(id)];
    this.built.get(wall.scene)?.setWall(id, open === undefined ? inPlay : { ...inPlay, open });
  }

  private follow(change: Change<Sources>): void {
    if (change.collection === "scenes") {
      if (!equal(change.before?.grid, change.after?.grid)) this.built.delete(change.id);
    } else if (change.collection === "settings") {
      const rules = mapRulesOf(this.records);
      for (const ground of this.built.values()) if (!equal(ground.rules, rules)) ground.setRules(rules);
    } else if (change.collection === "doors") {
      if (this.walls === "walls") this.placeWall(change.id);
    } else if (change.collection === this.walls) {
      const { before, after } = change;
      if (before && before.scene !== after?.scene) this.built.get(before.scene)?.setWall(change.id, undefined);
      this.placeWall(change.id);
    } else if (change.collection === this.terrain) {
      const { before, after } = change as Change<Pick<Sources, "terrain">>;
      if (before) this.built.get(before.scene)?.paint({ at: before.at });
      if (after) this.built.get(after.scene)?.paint(after);
    } else if (change.collection === this.props) {
      const { id, before, after } = change as Change<Pick<Sources, "props">>;
      if (before) this.built.get(before.scene)?.setProp(id, undefined);
      if (after) this.built.get(after.scene)?.setProp(id, after);
    }
  }
}
