import { createGrid, type Grid } from "../../map/grid";
import { SCENE_LIMITS } from "../../map/limits";
import { type PictureShift, pictureShift } from "../../map/picture-shift";
import { SMALLEST_PROP } from "../../map/props/prop";
import { distinctSpaces, type Space } from "../../map/units";
import { clamp } from "../../numbers";
import { refuse } from "../../refusal";
import { anchorAt, tokenCentre } from "../../tokens/footprint";
import { noRoomIn } from "../limits";
import { isLayoutCollection, layoutSchemas, terrainId } from "../records/layout";
import type { Table, TableRecords } from "../table";
import { tokensOn } from "../view/token-view";
import { type HandlerResult, NO_SCENE, type RunningCommand } from "./handler";
import { refit } from "./placing";
import type { CommandOf } from "./schema";

/** How the old grid lies on the new one. */
interface Shift extends PictureShift {
  readonly before: Grid;
  readonly after: Grid;
}

/**
 * The new spaces over an old one: that under its centre, and all whose own centres fall in it. Those off the grid count,
 * as far as any grid could reach, so that what a smaller grid leaves out is there again on a larger one.
 */
function spacesOver({ before, after, scale, forth, back }: Shift, space: Space): Space[] {
  const [column, row] = after.spaceAt(forth(before.centre(space)));
  const spaces: Space[] = [];
  const [reach, far] = [Math.ceil(scale), SCENE_LIMITS.spacesAcross];
  for (let r = Math.max(-far, row - reach); r <= Math.min(far, row + reach); r++) {
    for (let c = Math.max(-far, column - reach); c <= Math.min(far, column + reach); c++) {
      const under = before.spaceAt(back(after.centre([c, r])));
      if ((c === column && r === row) || (under[0] === space[0] && under[1] === space[1])) spaces.push([c, r]);
    }
  }
  return spaces;
}

/** The new space under an old one's centre. */
function spaceUnder({ before, after, forth }: Shift, space: Space): Space {
  return anchorAt(after, 1, forth(before.centre(space)));
}

function shiftLayout(table: Table, scene: string, shift: Shift): void {
  const { forth, scale } = shift;
  function patchAll<Name extends keyof TableRecords>(
    name: Name,
    patch: (old: TableRecords[Name]) => Partial<TableRecords[Name]>,
  ): void {
    for (const [id, old] of table.on(name, scene)) table.set(name, id, { ...old, ...patch(old) });
  }
  const side = (length: number): number => clamp(length * scale, SMALLEST_PROP, SCENE_LIMITS.propSize);
  patchAll("walls", ({ from, to }) => ({ from: forth(from), to: forth(to) }));
  patchAll("lights", ({ at, radius }) => ({
    at: forth(at),
    radius: Math.min(SCENE_LIMITS.spacesAcross, radius * scale),
  }));
  patchAll("notes", ({ at }) => ({ at: forth(at) }));
  patchAll("props", ({ at, size }) => ({ at: forth(at), size: [side(size[0]), side(size[1])] as const }));
  patchAll("privateDrawings", ({ points }) => ({ points: points.map(forth) }));
  patchAll("stairs", ({ at }) => ({ at: spaceUnder(shift, at) }));
  patchAll("zones", ({ spaces }) => ({ spaces: distinctSpaces(spaces.flatMap((space) => spacesOver(shift, space))) }));
  patchAll("templates", ({ origin, aim }) => ({
    origin: spaceUnder(shift, origin),
    aim: shift.after.centre(anchorAt(shift.after, 1, forth(aim))),
  }));

  const terrain = [...table.on("terrain", scene)];
  for (const [id] of terrain) table.set("terrain", id, undefined);
  for (const [, old] of terrain) {
    for (const at of spacesOver(shift, old.at)) table.set("terrain", terrainId(scene, at), { ...old, at });
  }
}

function leavesLayoutInvalid(table: Table): boolean {
  return table.transaction.changes.some(
    ({ collection, after }) =>
      after && isLayoutCollection(collection) && !layoutSchemas[collection].safeParse(after).success,
  );
}

export function regrid(running: RunningCommand, command: CommandOf<"regrid-scene">): HandlerResult {
  const { scene: id, grid, picture } = command;
  const { table } = running;
  const scene = table.get("scenes", id);
  if (!scene) return NO_SCENE;
  const shift = { before: createGrid(scene.grid), after: createGrid(grid), ...pictureShift(scene.picture, picture) };
  const tokens = tokensOn(table, id);

  table.set("scenes", id, { ...scene, grid, ...(picture && { picture }) });
  shiftLayout(table, id, shift);
  if (leavesLayoutInvalid(table) || noRoomIn(table, "terrain", id, 0))
    return refuse("limit", "That grid would put part of the scene too far off the map.");

  const wanted = tokens.map((token) => ({
    ...token,
    at: anchorAt(shift.after, token.size, shift.forth(tokenCentre(shift.before, token))),
  }));
  return refit(running, id, wanted);
}
