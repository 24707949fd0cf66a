import { type Container, ImageSource, Sprite, Texture } from "pixi.js";
import { stopAll } from "../../client/table-client";
import { middleOf } from "../../map/box";
import type { Picture } from "../../map/scene";
import { type Tile, tileName } from "../../map/tiles";
import { fogBounds } from "../../table/sight/fog/shown";
import { ALL_SHOWN, NONE_SHOWN, tileFog } from "../../table/sight/fog/tiles";
import type { Surface } from "../surface";
import { type Drawn, type Loaded, TileSet, type TileSource } from "./tile-set";

/** The bitmap is kept, so that Pixi can upload it again after a lost WebGL context. */
function draw(container: Container, bitmap: ImageBitmap, tile: Tile): Drawn {
  const texture = new Texture({ source: new ImageSource({ resource: bitmap, alphaMode: "premultiplied-alpha" }) });
  const sprite = new Sprite({ texture, zIndex: -tile.level });
  container.addChild(sprite);
  return {
    place({ left, top, right, bottom }, visible) {
      sprite.position.set(left, top);
      sprite.setSize(right - left, bottom - top);
      sprite.visible = visible;
    },
    free() {
      sprite.destroy();
      texture.destroy(true);
      bitmap.close();
    },
  };
}

/** Keeps the container filled with the tiles of the scene's picture that are in view. */
export function paintPicture(board: Surface, container: Container): () => void {
  const { client, element } = board;
  let shown: { readonly key: string; readonly picture: Picture; readonly tiles: TileSet } | undefined;
  container.sortableChildren = true;

  const sayProgress = (done?: number): void => {
    const at = middleOf(board.view);
    // A GM has a progress bar instead.
    const text = done === undefined || client.isGm ? undefined : `Preparing the picture: ${Math.floor(done * 100)}%`;
    client.mark("picture", text ? [{ kind: "label", at, text, ink: "muted" }] : []);
  };

  const load = async (picture: Picture, tile: Tile, signal: AbortSignal): Promise<Loaded> => {
    const response = await client.link.request(`/pictures/${picture.id}/tiles/${tileName(tile)}`, { signal });
    const done = response.status === 202 ? ((await response.json()) as { done: number }).done : undefined;
    if (shown?.picture.id === picture.id) sayProgress(done);
    if (response.status === 204) return { stamp: NONE_SHOWN };
    if (response.status !== 200) throw new Error("The tile isn't there yet");
    const stamp = /"(.*)"/.exec(response.headers.get("etag") ?? "")?.[1] ?? source.stampOf(picture, tile);
    const bitmap = await createImageBitmap(await response.blob(), { premultiplyAlpha: "premultiply" });
    if (!signal.aborted) return { stamp, drawn: draw(container, bitmap, tile) };
    bitmap.close();
    return { stamp };
  };

  const source: TileSource = {
    load,
    stampOf: (picture, tile) =>
      client.isGm ? ALL_SHOWN : tileFog(client.records, client.scene?.id ?? "", picture, tile).stamp,
    changed({ complete, held, redraw }) {
      // For scripts that wait for the picture.
      const [state, tiles] = [complete ? "sharp" : "loading", String(held)];
      if (element.dataset.picture !== state) element.dataset.picture = state;
      if (element.dataset.tiles !== tiles) element.dataset.tiles = tiles;
      if (redraw) board.invalidate();
    },
  };

  const clear = (): void => {
    shown?.tiles.free();
    shown = undefined;
    sayProgress();
    delete element.dataset.picture;
    delete element.dataset.tiles;
  };

  const keyOfScene = (): string => `${client.you?.id}/${client.scene?.id}/${client.scene?.picture?.id}`;

  /** Runs before a frame, once the camera is where the scene wants it. */
  const follow = (): void => {
    const [key, picture] = [keyOfScene(), client.scene?.picture];
    if (shown && shown.key !== key) clear();
    if (!picture) return;
    shown = { key, picture, tiles: shown?.tiles ?? new TileSet(picture, source) };
    shown.tiles.look(picture, board.view, board.view.scale * board.resolution);
  };
  const isBehind = (): boolean =>
    client.scene?.picture !== shown?.picture || (shown !== undefined && shown.key !== keyOfScene());

  return stopAll(
    board.onView(follow),
    board.onFrame(() => void (isBehind() && follow())),
    client.ui.subscribe(() => isBehind() && board.invalidate()),
    client.records.subscribe((changes) => {
      if (isBehind()) return board.invalidate();
      if (client.isGm) return;
      if (changes.some(({ collection }) => collection === "sceneStates")) return shown?.tiles.fogChanged();
      const boxes = changes.filter(({ collection }) => collection === "fog").map(({ id }) => fogBounds(id));
      if (boxes.length > 0) shown?.tiles.fogChanged(boxes);
    }),
    clear,
  );
}
