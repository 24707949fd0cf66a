import { paintFog } from "./fog/paint-fog";
import { badgeLayer } from "./ground/badge-layer";
import { groundLayer } from "./ground/ground-layer";
import { sketchLayer } from "./ground/sketch-layer";
import { BoardContext, Layer } from "./Layer";
import { markLayer, tintLayer } from "./marks/mark-layers";
import { paintPicture } from "./picture/paint-picture";
import { Props } from "./props/Props";
import { Tokens } from "./tokens/Tokens";
import "pixi.js/unsafe-eval";
import "./board.css";
import { Application, extend } from "@pixi/react";
import { Container, isWebGLSupported, type Application as PixiApplication, WebGLRenderer } from "pixi.js";
import { memo, type ReactElement, useCallback, useEffect, useRef, useState } from "react";
import type { TableClient } from "../client/table-client";
import { BACKDROP } from "./palette";
import { runBoard, tuneRenderer } from "./run-board";
import { Surface } from "./surface";

extend({ Container });

/** The map. It fills its parent, feeds the pointer to `client.tool`, and sets `client.camera`. */
export const Board = memo(function Board({ client }: { readonly client: TableClient }): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const [board, setBoard] = useState<Surface>();
  const [lost, setLost] = useState(false);
  // A canvas whose context never comes back is replaced by a new one.
  const [attempt, setAttempt] = useState(0);

  const start = useCallback(
    (app: PixiApplication): void => {
      // Naming the renderer here also puts it in this script, which spares Pixi a round trip to fetch it.
      if (!element.current || !(app.renderer instanceof WebGLRenderer)) return;
      tuneRenderer(app);
      setBoard(new Surface(client, app, element.current));
    },
    [client],
  );
  const setWorld = useCallback(
    (world: Container | null): void => {
      if (!board || !world) return;
      board.world = world;
      board.refresh();
    },
    [board],
  );
  useEffect(() => {
    const replace = (): void => {
      setBoard(undefined);
      setLost(false);
      setAttempt((count) => count + 1);
    };
    return board && runBoard(board, { setLost, replace });
  }, [board]);

  if (!isWebGLSupported()) {
    return (
      <div className="board">
        <p className="board-message" role="alert">
          This browser can't draw the map, because WebGL is off or missing. Turn on graphics acceleration in its
          settings, or open the link in another browser. Chat and the Tokens list work without it.
        </p>
      </div>
    );
  }
  return (
    <div className="board" data-testid="board" ref={element}>
      <Application
        key={attempt}
        onInit={start}
        preference="webgl"
        autoStart={false}
        sharedTicker={false}
        skipExtensionImports
        background={BACKDROP}
      >
        {board && (
          <BoardContext value={board}>
            <pixiContainer ref={setWorld} isRenderGroup>
              <Layers />
            </pixiContainer>
          </BoardContext>
        )}
      </Application>
      {lost && (
        <p className="board-message" role="status">
          Drawing the map again…
        </p>
      )}
    </div>
  );
});

/** From the bottom up. */
function Layers(): ReactElement {
  return (
    <>
      <Layer paint={paintPicture} />
      <Layer paint={groundLayer} />
      <Props />
      <Layer paint={paintFog} />
      <Layer paint={sketchLayer} />
      <Layer paint={tintLayer} />
      <Tokens />
      <Layer paint={badgeLayer} />
      <Layer paint={markLayer} />
    </>
  );
}
