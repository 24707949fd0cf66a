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
import type { Table } from "../table";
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

function shiftLayout(table: Table, scene: string, shift: Shift): void {
  const { forth, scale } = shift;
  for (const [id, wall] of table.on("walls", scene))
    table.set("walls", id, { ...wall, from: forth(wall.from), to: forth(wall.to) });
  for (const [id, light] of table.on("lights", scene)) {
    table.set("lights", id, {
      ...light,
      at: forth(light.at),
      radius: Math.min(SCENE_LIMITS.spacesAcross, light.radius * scale),
    });
  }
  for (const [id, note] of table.on("notes", scene)) table.set("notes", id, { ...note, at: forth(note.at) });
  for (const [id, prop] of table.on("props", scene)) {
    const [across, down] = prop.size.map((side) => clamp(side * scale, SMALLEST_PROP, SCENE_LIMITS.propSize));
    table.set("props", id, { ...prop, at: forth(prop.at), size: [across, down] });
  }
  for (const [id, drawing] of table.on("privateDrawings", scene)) {
    table.set("privateDrawings", id, { ...drawing, points: drawing.points.map(forth) });
  }
  for (const [id, end] of table.on("stairs", scene)) {
    table.set("stairs", id, { ...end, at: anchorAt(shift.after, 1, forth(shift.before.centre(end.at))) });
  }
  for (const [id, zone] of table.on("zones", scene)) {
    table.set("zones", id, {
      ...zone,
      spaces: distinctSpaces(zone.spaces.flatMap((space) => spacesOver(shift, space))),
    });
  }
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

export function regrid(
  running: RunningCommand,
  { scene: id, grid, picture }: CommandOf<"regrid-scene">,
): HandlerResult {
  const { table } = running;
  const scene = table.get("scenes", id);
  if (!scene) return NO_SCENE;
  const shift = { before: createGrid(scene.grid), after: createGrid(grid), ...pictureShift(scene.picture, picture) };
  const tokens = tokensOn(table, id);

  table.set("scenes", id, { ...scene, grid, ...(picture && { picture }) });
  shiftLayout(table, id, shift);
  if (leavesLayoutInvalid(table) || noRoomIn(table, "terrain", id, 0))
    return refuse("limit", "That grid would put part of the scene too far off the map.");
  for (const [templateId, template] of table.on("templates", id)) {
    const origin = anchorAt(shift.after, 1, shift.forth(shift.before.centre(template.origin)));
    table.set("templates", templateId, {
      ...template,
      origin,
      aim: shift.after.centre(anchorAt(shift.after, 1, shift.forth(template.aim))),
    });
  }

  const wanted = tokens.map((token) => ({
    ...token,
    at: anchorAt(shift.after, token.size, shift.forth(tokenCentre(shift.before, token))),
  }));
  return refit(running, id, wanted);
}
