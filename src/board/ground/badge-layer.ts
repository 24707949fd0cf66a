import { stopAll } from "../../client/table-client";
import { grown, holds } from "../../map/box";
import { pointAlong } from "../../map/plane";
import { destinationOf } from "../../map/stairs";
import type { Point } from "../../map/units";
import { clamp } from "../../numbers";
import { coversPoint } from "../../tokens/footprint";
import { SpritePool } from "../draw/texture-cache";
import { onPicked, onSceneChange, redrawer } from "../follow";
import type { Painter } from "../Layer";
import { BADGE_UNITS, type BadgeName, badgeDesign, wallBadge } from "./badges";

/** Under this many pixels to a space, badges would bury the map. */
const LEAST_PIXELS = 14;
/** How far a stair's badge moves up and left while a token stands on it, in spaces. */
const OFF_THE_FACE = 0.38;
const SHOWN_FROM = new Set(["walls", "doors", "lights", "notes", "stairs"]);
/** These matter less than doors, and come by the dozen. */
const LESSER = new Set<BadgeName>(["window", "open-window", "light", "light-off"]);

/** What can be clicked on the map: doors, windows and stairs and, for a GM, lights and notes. */
export const badgeLayer: Painter = (board, container) => {
  const { client } = board;
  const pool = new SpritePool(board.textures, container);

  const redraw = redrawer(board, () => {
    const { ground, scene } = client;
    const { scale } = board.view;
    const near = grown(board.view, 1);
    const place = (name: BadgeName | undefined, at: Point): void => {
      if (!name || !holds(near, at)) return;
      const pixels = 2 * Math.round((clamp(scale * 0.42, 14, 30) * (LESSER.has(name) ? 0.8 : 1)) / 2);
      const density = (pixels / BADGE_UNITS) * board.resolution;
      const sprite = pool.next();
      sprite.show(`badge ${name} ${density}`, pixels / BADGE_UNITS / scale, () => badgeDesign(name, density));
      sprite.position.set(...board.sharp(at));
    };
    if (ground && scene && scale >= LEAST_PIXELS && client.you?.role !== "display") {
      if (client.isGm) {
        for (const { at, off } of client.records.on("lights", scene.id).values())
          place(off ? "light-off" : "light", at);
        for (const { at } of client.records.on("notes", scene.id).values()) place("note", at);
      }
      for (const [id, { at, hidden }] of client.records.on("stairs", scene.id)) {
        const leads = !client.isGm || destinationOf(client.records.all("stairs"), id);
        const [x, y] = ground.grid.centre(at);
        const aside = client.tokens.some((token) => coversPoint(ground.grid, token, [x, y])) ? OFF_THE_FACE : 0;
        place(!leads ? "stairs-closed" : hidden ? "stairs-unseen" : "stairs", [x - aside, y - aside]);
      }
      for (const { wall } of ground.walls.inBox(near.left, near.top, near.right, near.bottom)) {
        if (wall.kind !== "wall") place(wallBadge(wall), pointAlong(wall.from, wall.to, 0.5));
      }
    }
    pool.finish();
  });

  return stopAll(
    redraw.stop,
    onPicked(board, () => [client.ground, client.you?.id], redraw.request),
    onSceneChange(board, ({ collection }) => {
      const underfoot = collection === "tokens" && client.onBoard("stairs").size > 0;
      if (underfoot || SHOWN_FROM.has(collection)) redraw.request();
    }),
    () => pool.destroy(),
  );
};
