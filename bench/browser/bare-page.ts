import { Application, Container, ImageSource, Sprite, Texture } from "pixi.js";
import type { BareScene } from "./bare-server";

// The baseline of `frame` and `join`: Pixi and nothing else, set up for speed as the board is.
declare const scene: BareScene;

function pieceTexture(scale: number): Texture {
  const side = Math.ceil(scale);
  const resource = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = resource.getContext("2d");
  pen?.arc(side / 2, side / 2, side / 2, 0, 2 * Math.PI);
  pen?.fill();
  return new Texture({ source: new ImageSource({ resource }) });
}

async function show(): Promise<void> {
  const app = new Application();
  const fetching = scene.tiles.map(async ({ path }) => createImageBitmap(await (await fetch(path)).blob()));
  await app.init({ resizeTo: window, preference: "webgl", autoStart: false, skipExtensionImports: true });
  app.renderer.limits.maxBatchableTextures = 4;
  document.body.append(app.canvas);

  const [x, y, scale] = scene.camera;
  const world = app.stage.addChild(new Container({ x, y, scale }));
  for (const [index, resource] of (await Promise.all(fetching)).entries()) {
    const { left, top, right, bottom } = scene.tiles[index].box;
    const texture = new Texture({ source: new ImageSource({ resource }) });
    world.addChild(new Sprite({ texture, x: left, y: top, width: right - left, height: bottom - top }));
  }

  if (scene.tokens.length > 0) {
    const texture = pieceTexture(scale);
    const [held] = scene.tokens.map(([x, y]) =>
      world.addChild(new Sprite({ texture, x, y, width: 1, height: 1, anchor: 0.5 })),
    );
    app.canvas.addEventListener("pointermove", ({ clientX, clientY }) => {
      held.position.set((clientX - x) / scale, (clientY - y) / scale);
      requestAnimationFrame(() => app.render());
    });
    Object.assign(window, { heldAt: () => [held.x, held.y] });
  }

  app.render();
  app.canvas.dataset.picture = "sharp";
}

// Not awaited: the renderer's chunk imports this one, and would wait for it.
void show();
