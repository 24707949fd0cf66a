import { CanvasSource, Sprite, Texture } from "pixi.js";
import type { KnownRecords } from "../../client/link";
import { stopAll } from "../../client/table-client";
import { type Box, enclosing, grown, holdsBox, mapBox, overlap, pictureBox } from "../../map/box";
import type { Grid } from "../../map/grid";
import type { Scene } from "../../map/scene";
import type { Painter } from "../Layer";
import { FogCanvas } from "./fog-canvas";
import { sceneryIn } from "./scenery";

const MOST_DENSITY = 24;
const MOST_PIXELS = 1536;
/** The fog is drawn this share of the view past each of its edges, so that a small pan needs no new one. */
const SPARE = 0.2;
/** Room for the picture's own edge, which thins as it is stretched, in pixels. */
const RIM = 2;

const SOURCES = new Set<keyof KnownRecords>([
  "you",
  "scenes",
  "sceneStates",
  "fog",
  "sight",
  "walls",
  "terrain",
  "props",
  "lights",
]);
const GM_SOURCES = new Set<keyof KnownRecords>([...SOURCES, "doors"]);

interface Frame {
  /** Where the fog is right. */
  readonly box: Box;
  readonly density: number;
}

/** All that the scene draws on. */
function extentOf({ picture }: Scene, grid: Grid): Box {
  const map = grown(mapBox(grid), 2);
  return picture ? enclosing(map, pictureBox(picture)) : map;
}

function frameFor(view: Box, extent: Box): Frame {
  const box = overlap(grown(view, SPARE * Math.max(view.right - view.left, view.bottom - view.top)), extent);
  const fits = MOST_PIXELS / Math.max(box.right - box.left, box.bottom - box.top, 1);
  return { box, density: Math.min(MOST_DENSITY, 2 ** Math.floor(Math.log2(fits))) };
}

/** On whole pixels of its own, so that an edge is drawn the same wherever the view is. */
function pixelBox({ box, density }: Frame): Box {
  const down = (length: number): number => (Math.floor(length * density) - RIM) / density;
  const up = (length: number): number => (Math.ceil(length * density) + RIM) / density;
  return { left: down(box.left), top: down(box.top), right: up(box.right), bottom: up(box.bottom) };
}

function serves(drawn: Frame, wanted: Frame, needed: Box): boolean {
  return holdsBox(drawn.box, needed) && drawn.density >= wanted.density;
}

export const paintFog: Painter = (board, container) => {
  const { client } = board;
  const fog = new FogCanvas();
  const sprite = container.addChild(new Sprite());
  let drawn: Frame | undefined;
  let stale = true;

  const release = (): void => {
    if (sprite.texture !== Texture.EMPTY) sprite.texture.destroy(true);
    sprite.texture = Texture.EMPTY;
  };
  const redraw = (): void => {
    stale = true;
    board.invalidate();
  };
  const catchUp = (): undefined => {
    const { scene, ground } = client;
    const extent = scene && ground && extentOf(scene, ground.grid);
    const needed = extent && overlap(board.view, extent);
    sprite.visible = needed !== undefined && needed.left < needed.right && needed.top < needed.bottom;
    if (!scene || !ground || !extent || !needed || !sprite.visible) return;
    const wanted = frameFor(board.view, extent);
    // In the same frame for as long as it serves, since still lights are then not drawn again.
    const frame = drawn && serves(drawn, wanted, needed) ? drawn : wanted;
    if (frame === drawn && !stale) return;

    [drawn, stale] = [frame, false];
    const box = pixelBox(frame);
    fog.draw(sceneryIn(client, scene, ground, box), box, frame.density);
    const { source } = sprite.texture;
    if (source.pixelWidth === fog.canvas.width && source.pixelHeight === fog.canvas.height) source.update();
    else {
      release();
      sprite.texture = new Texture({ source: new CanvasSource({ resource: fog.canvas }) });
    }
    sprite.position.set(box.left, box.top);
    sprite.scale.set(1 / frame.density);
  };

  const bearsTorch = (id: string): boolean => Boolean(client.records.get("characters", id)?.torch);
  return stopAll(
    board.onFrame(catchUp),
    board.onRestore(redraw),
    client.ui.subscribe((now, before) => (now.scene !== before.scene || now.tool !== before.tool) && redraw()),
    client.records.subscribe((changes) => {
      const matters = changes.some((change) => {
        if (!client.isGm) return SOURCES.has(change.collection);
        if (change.collection === "characters") return change.before?.torch !== change.after?.torch;
        return change.collection === "tokens"
          ? bearsTorch(change.id) || !change.after
          : GM_SOURCES.has(change.collection);
      });
      if (matters) redraw();
    }),
    release,
    () => sprite.destroy(),
  );
};
