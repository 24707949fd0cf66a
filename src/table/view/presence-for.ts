import type { Point } from "../../map/units";
import { coversPoint, tokenCentre } from "../../tokens/footprint";
import type { Presence } from "../presence";
import { partySees, sceneOf, seesToken } from "../seats";
import { groundShown } from "../sight/fog/shown";
import type { Table } from "../table";
import { tokensOn } from "./token-view";

/** A GM's drag, where and while the party would see the token there. */
function watchedDrag(table: Table, scene: string, drag: NonNullable<Presence["drag"]>): Presence["drag"] {
  const grid = table.ground(scene)?.grid;
  const size = table.get("characters", drag.token)?.size ?? 1;
  if (!grid || !table.sight.partySeesPoint(scene, drag.at)) return undefined;
  // The GM's route bends round walls and terrain that the party may not know of, so it is all or nothing.
  const whole =
    drag.path.length <= 50 &&
    drag.path.every((at) => table.sight.partySeesPoint(scene, tokenCentre(grid, { at, size })));
  return { ...drag, path: whole ? drag.path : [] };
}

function startsOnUnseenToken(table: Table, scene: string, [start]: readonly Point[]): boolean {
  const grid = table.ground(scene)?.grid;
  if (!grid || !start) return false;
  return tokensOn(table, scene).some((token) => !partySees(table, token.id) && coversPoint(grid, token, start));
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
  const seenRuler = ruler?.every(shown) && !(guarded && startsOnUnseenToken(table, scene, ruler)) && ruler;
  // A GM's cursor dwells on traps, secret doors and hidden tokens, and to drop it only there would mark them too.
  const pointing = cursor && shown(cursor) && (drag ? seenDrag : !guarded || seenRuler);
  return {
    scene,
    ...(pointing && { cursor }),
    ...(ping && shown(ping.at) && { ping: { ...ping, pull: ping.pull && fromGm } }),
    ...(seenRuler && { ruler }),
    ...(seenDrag && { drag: seenDrag }),
    ...(steer && fromGm && to.role === "display" && { steer }),
  };
}
