import { stopAll, type TableClient } from "../../client/table-client";
import { type Box, boxOfPoints, grown, mapBox, shareArea } from "../../map/box";
import type { Ground } from "../../map/ground";
import { boxOfProp } from "../../map/props/prop";
import { type Terrain, tidyTerrain } from "../../map/scene";
import type { Point } from "../../map/units";
import type { TokenView } from "../../table/view/records";
import { tokenCentre } from "../../tokens/footprint";
import { rect } from "../draw/canvas";
import { type PatchPainter, TileSheet } from "../draw/tile-sheet";
import { onPicked, onSceneChange } from "../follow";
import type { Painter } from "../Layer";
import type { FloorPlan } from "./find-rock";
import { gridPlace, looseGrid } from "./grid-place";
import { paintGrid, paintPaper } from "./paper";
import { isRock } from "./rings";
import { paintRock } from "./rock";
import { RockFinder } from "./rock-finder";
import { paintLedges } from "./terrain/ledges";
import { carriedUnder, spacesRound, TERRAIN_REACH } from "./terrain/outlines";
import { COVERING, paintTerrain, TINTING } from "./terrain/paint-terrain";
import { paintShadows, paintWalls, WALL_REACH, type WallStyle } from "./walls";

const WALL_TOOL = "wall";
/** Terrain comes in patches, so a sample of it tells which regions have some. */
const MOST_TERRAIN_SAMPLES = 2_000;

function wallStyle(client: TableClient): WallStyle | undefined {
  if (!client.scene?.picture) return "inked";
  if (!client.isGm) return undefined;
  return client.ui.getState().tool === WALL_TOOL ? "bold" : "quiet";
}

/** Under fog a player knows only some of the walls, and can't tell rock from a room not yet seen. */
function showsRock(client: TableClient): boolean {
  const { scene } = client;
  return !!scene && !scene.picture && (client.isGm || client.records.get("sceneStates", scene.id)?.fog === "uncovered");
}

/** Hidden tokens don't count: a GM may keep reinforcements waiting in the rock. */
function standingPlace(client: TableClient, token: TokenView | undefined): Point[] {
  return token && !token.hidden && client.ground ? [tokenCentre(client.ground.grid, token)] : [];
}

function floorPlanOf(client: TableClient): FloorPlan | undefined {
  const { ground, scene } = client;
  if (!ground || !scene || !showsRock(client) || ground.walls.size < 3) return undefined;
  const terrain = [...client.records.on("terrain", scene.id).values()];
  const stride = Math.ceil(terrain.length / MOST_TERRAIN_SAMPLES);
  return {
    walls: Array.from(ground.walls.all(), ({ wall }) => wall),
    used: [
      ...client.tokens.flatMap((token) => standingPlace(client, token)),
      ...Array.from(client.records.on("lights", scene.id).values(), ({ at }) => at),
      ...Array.from(client.records.on("props", scene.id).values(), ({ at }) => at),
      ...terrain.filter((_, index) => index % stride === 0).map(({ at }) => ground.grid.centre(at)),
    ],
  };
}

function terrainRound({ records, scene, isGm }: TableClient, ground: Ground, box: Box): Terrain[] {
  if (!scene || records.on("terrain", scene.id).size === 0) return [];
  const props = isGm ? [] : [...records.on("props", scene.id).values()];
  const opaque = props.filter((prop) => prop.blocksSight && shareArea(box, boxOfProp(prop, TERRAIN_REACH + 1)));
  return carriedUnder(ground, spacesRound(ground, box), opaque);
}

function groundPainter(client: TableClient, finder: RockFinder): PatchPainter {
  return (patch) => {
    const { ground } = client;
    if (!ground) return undefined;
    const { grid } = ground;
    const style = wallStyle(client);
    const { left, top, right, bottom } = grown(patch, WALL_REACH);
    const walls = style ? ground.walls.inBox(left, top, right, bottom).map(({ wall }) => wall) : [];
    const [paper, place] = [style === "inked", gridPlace(client)];
    const onMap = shareArea(patch, mapBox(grid));
    const terrain = onMap ? terrainRound(client, ground, patch) : [];
    if (!(onMap && (paper || place === "under-rock")) && walls.length === 0 && !terrain.some(tidyTerrain))
      return undefined;
    return (pen) => {
      const withinMap = (paint: () => void): void => {
        pen.save();
        pen.clip(rect(0, 0, grid.bounds.width, grid.bounds.height));
        paint();
        pen.restore();
      };
      if (paper) paintPaper(pen, grid);
      if (paper) paintShadows(pen, walls, patch.pixel);
      withinMap(() => paintTerrain(pen, grid, terrain, COVERING, patch, !paper));
      if (place === "under-rock") paintGrid(pen, grid, patch);
      if (paper) paintRock(pen, grid, finder.rock, patch);
      if (place === "over-rock") paintGrid(pen, grid, patch);
      withinMap(() => {
        paintTerrain(pen, grid, terrain, TINTING, patch, !paper);
        paintLedges(pen, ground, terrain, patch);
      });
      if (style) paintWalls(pen, walls, style, patch.pixel);
    };
  };
}

/** Paper, grid, rock, terrain and walls. */
export const groundLayer: Painter = (board, container) => {
  const { client } = board;
  const stopGrid = looseGrid(board, container);
  const finder = new RockFinder(
    () => floorPlanOf(client),
    () => sheet.damage(),
  );
  const sheet: TileSheet = new TileSheet(board, container, groundPainter(client, finder));
  const useGround = (points: readonly Point[]): void => {
    if (points.some((point) => isRock(finder.rock, point))) finder.update();
  };
  const restart = (): void => {
    finder.restart();
    sheet.clear();
  };
  restart();

  return stopAll(
    onPicked(board, () => [client.ground, client.you?.id, !client.scene?.picture, showsRock(client)], restart),
    onPicked(
      board,
      () => [wallStyle(client), gridPlace(client)],
      () => sheet.damage(),
    ),
    onSceneChange(board, ({ collection, id, before, after }) => {
      const { ground } = client;
      if (collection === "walls") {
        for (const wall of [before, after]) if (wall) sheet.damage(boxOfPoints([wall.from, wall.to], WALL_REACH));
        if (before?.kind !== after?.kind || `${before?.from} ${before?.to}` !== `${after?.from} ${after?.to}`)
          finder.update();
      } else if (collection === "doors") {
        const wall = ground?.walls.get(id)?.wall;
        if (wall) sheet.damage(boxOfPoints([wall.from, wall.to], WALL_REACH));
      } else if (collection === "terrain" && ground) {
        const centres = [before, after].flatMap((terrain) => (terrain ? [ground.grid.centre(terrain.at)] : []));
        sheet.damage(boxOfPoints(centres, TERRAIN_REACH + 1));
        if (after) useGround(centres);
        else finder.update();
      } else if (collection === "lights" || collection === "props") {
        for (const prop of collection === "props" && !client.isGm ? [before, after] : []) {
          if (prop?.blocksSight) sheet.damage(boxOfProp(prop, TERRAIN_REACH));
        }
        if (after) useGround([after.at]);
        else finder.update();
      } else if (collection === "tokens") {
        // One that leaves may have been all that kept its region from being rock.
        if (after?.at !== before?.at || after?.hidden !== before?.hidden) useGround(standingPlace(client, after));
        if (!after) finder.update();
      }
    }),
    stopGrid,
    () => finder.destroy(),
    () => sheet.destroy(),
  );
};
