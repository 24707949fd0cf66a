import type { Point } from "../../map/units";
import { tokenCentre } from "../../tokens/footprint";
import type { Presence } from "../presence";
import { sceneOf, seesToken } from "../seats";
import { inSight } from "../sight/queries";
import { groundShown } from "../sight/shown";
import type { Table } from "../table";

/** A GM's drag, where and while the party would see the token there. */
function watchedDrag(table: Table, scene: string, drag: NonNullable<Presence["drag"]>): Presence["drag"] {
  const grid = table.ground(scene)?.grid;
  const size = table.get("characters", drag.token)?.size ?? 1;
  if (!grid || !inSight(table, scene, drag.at)) return undefined;
  // The GM's route bends round walls and terrain that the party may not know of, so it is all or nothing.
  const whole =
    drag.path.length <= 50 && drag.path.every((at) => inSight(table, scene, tokenCentre(grid, { at, size })));
  return { ...drag, path: whole ? drag.path : [] };
}

/** What one seat may be told of another's presence. That the other is here is no secret. */
export function presenceFor(table: Table, fromSeatId: string, toSeatId: string, presence: Presence): Presence {
  const [from, to] = [table.get("seats", fromSeatId), table.get("seats", toSeatId)];
  if (!from || !to || from.role === "display") return {};
  const { scene, cursor, ping, ruler, drag, steer } = presence;
  const fromGm = from.role === "gm";
  if (scene === undefined || (!fromGm && scene !== sceneOf(table, from))) return {};
  if (to.role !== "gm" && scene !== sceneOf(table, to)) return {};

  const guarded = fromGm && to.role !== "gm";
  const shown = (point: Point): boolean => !guarded || groundShown(table, scene, point);
  const mayDrag = drag && (fromGm || table.get("characters", drag.token)?.seat === from.id);
  const seenDrag = mayDrag && seesToken(table, to, drag.token) && (guarded ? watchedDrag(table, scene, drag) : drag);
  // A cursor that carries an unseen token would trace its way.
  const pointing = cursor && shown(cursor) && (!drag || seenDrag);
  return {
    scene,
    ...(pointing && { cursor }),
    ...(ping && { ping: { ...ping, pull: ping.pull && fromGm } }),
    ...(ruler?.every(shown) && { ruler }),
    ...(seenDrag && { drag: seenDrag }),
    ...(steer && fromGm && to.role === "display" && { steer }),
  };
}
